"""What is particular to Bukkit servers: their jars, their settings files and their plugin folder."""
