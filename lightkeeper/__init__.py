"""Test Minecraft server plugins from Python."""
