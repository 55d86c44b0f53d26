vault: {saved: "备份 {} 已完成"}
