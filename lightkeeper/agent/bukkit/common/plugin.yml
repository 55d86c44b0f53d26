name: LightKeeper
version: "1"
description: Serves the test process that started this server.
main: lightkeeper.agent.bukkit.AgentPlugin
api-version: "1.21"
load: STARTUP
