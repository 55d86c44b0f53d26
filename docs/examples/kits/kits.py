"""A Python plugin with a menu of kits, a cooldown, saved data, and a prize for whoever asks first."""

import math
from dataclasses import dataclass
from uuid import UUID

from lightkeeper import Item
from lightkeeper.plugin import Command, Menu, MenuClicked, Platform, Player, PlayerData, Section, SqliteStorage

COOLDOWN_SECONDS = 600
MENU = Menu("Kits", {3: Item("bread", 8, "Lunch"), 5: Item("iron_pickaxe", 1, "Miner")})


@dataclass
class Claims(Section):
    count: int = 0


def kits(platform: Platform) -> None:
    data = PlayerData(SqliteStorage(platform.data_folder / "players.db"))
    ready_at: dict[UUID, float] = {}
    winners: list[Player] = []

    def show_menu(sender: Player) -> None:
        platform.open_menu(sender, MENU)

    def show_count(sender: Player) -> None:
        sender.send_message(f"Kits claimed: {data.get(Claims, sender.unique_id).count}")

    def claim(player: Player, kit: Item) -> None:
        if not player.has_permission("kits.use"):
            player.send_message("You may no longer take kits")
        elif (wait := ready_at.get(player.unique_id, 0) - platform.now()) > 0:
            player.send_message(f"Come back in {math.ceil(wait / 60)} minutes")
        elif not platform.give(player, kit):
            player.send_message("Make some room first")
        else:
            ready_at[player.unique_id] = platform.now() + COOLDOWN_SECONDS
            with data.edit(Claims, player.unique_id) as claims:
                claims.count += 1
            player.send_message(f"Enjoy your {kit.display_name} kit")

    def win_prize(sender: Player) -> None:
        if winners:
            sender.send_message("Too late")
        else:
            winners.append(sender)
            platform.schedule(lambda: platform.give(sender, "diamond"))

    def click(event: MenuClicked) -> None:
        if event.menu == MENU:
            event.cancel()
            if event.slot in MENU.items:
                claim(event.player, MENU.items[event.slot])

    children = [Command("count", show_count, players_only=True), Command("prize", win_prize, players_only=True)]
    Command("kit", show_menu, children=children, permission="kits.use", players_only=True).register(platform)
    platform.on(MenuClicked, click)
    platform.on_unload(data.storage.close)
