vault: {saved: "Backup {} is done"}
