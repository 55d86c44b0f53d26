"""A Python plugin with commands, a cooldown and saved data. Put this file in MCDReforged's `plugins` folder."""

import math
from dataclasses import dataclass, field
from uuid import UUID

from lightkeeper.plugin import Command, CommandError, Platform, Player, PlayerData, Section, SqliteStorage, Text

PLUGIN_METADATA = {"id": "homes", "version": "1.0.0"}
COOLDOWN_SECONDS = 600


@dataclass
class Home(Section):
    world: str = ""
    position: list[float] = field(default_factory=list)


def homes(platform: Platform) -> None:
    data = PlayerData(SqliteStorage(platform.data_folder / "homes.db"))
    ready_at: dict[UUID, float] = {}

    def set_home(player: Player) -> None:
        here = platform.location(player)
        with data.edit(Home, player.unique_id) as home:
            home.world, home.position = here.world, list(here.position)
        player.send_message("Home set. ", Text("Go there", color="green", click="/home"))

    def go_home(player: Player) -> None:
        home = data.get(Home, player.unique_id)
        if not home.position:
            raise CommandError("You have no home yet")
        if (wait := ready_at.get(player.unique_id, 0) - platform.now()) > 0:
            raise CommandError(f"Come back in {math.ceil(wait / 60)} minutes")
        ready_at[player.unique_id] = platform.now() + COOLDOWN_SECONDS
        x, y, z = home.position
        platform.teleport(player, (x, y, z), world=home.world)

    children = [Command("set", set_home, permission="homes.set")]
    Command("home", go_home, children=children, players_only=True).register(platform)
    platform.on_unload(data.storage.close)


def on_load(server: object, previous: object) -> None:
    from lightkeeper.adapters.mcdr import install  # Only MCDReforged calls this, so only it needs that package.

    install(server, homes, permissions={"homes.set": 1})
