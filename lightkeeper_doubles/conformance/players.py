"""The contract of `Platform`: the clauses that need a player."""

from functools import partial
from uuid import UUID

from lightkeeper.plugin.events import MenuClicked, MenuClosed, PlayerChatted, PlayerJoined, PlayerQuit
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.port import Feature, Player, Sender
from lightkeeper.plugin.text import Text
from lightkeeper.values.colors import color_name
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.items import Item

from .clauses import Suite, expect, expect_equal, expect_refusal
from .probe import GRANTED, WITHHELD, Probe, unique_name

PLAYER_CLAUSES = clause = Suite[Probe]()

_SPOT = (8, 100, 8)
_AWKWARD = "é 世 \"quoted\" 'single' \\n {a} %s @a"


@clause
def _join_event(probe: Probe) -> None:
    seen: list[tuple[str, bool, bool]] = []

    def joined(event: PlayerJoined) -> None:
        online = event.player.is_online() and event.player in probe.platform.online_players()
        seen.append((event.player.name, online, probe.platform.is_main_thread()))

    probe.register(lambda: probe.platform.on(PlayerJoined, joined))
    name = probe.enter()
    probe.until(lambda: seen, "PlayerJoined never came")
    expect_equal(seen, [(name, True, True)], "the name, being online and being on the main thread")


@clause
def _quit_event(probe: Probe) -> None:
    player, quits = probe.player(), probe.listen(PlayerQuit)
    probe.driver.quit(player.name)
    probe.until(lambda: player in [event.player for event in quits], "PlayerQuit never came")
    expect(not player.is_online() and player not in probe.platform.online_players(), "a player who left is online")
    probe.on_main(lambda: player.send_message("Nobody is there, and that is no error."))


@clause
def _gone_before_quit_event(probe: Probe) -> None:
    player = probe.player()
    seen: list[tuple[bool, bool]] = []

    def left(event: PlayerQuit) -> None:
        seen.append((player.is_online(), player.has_permission(GRANTED)))

    probe.register(lambda: probe.platform.on(PlayerQuit, left))
    probe.driver.quit(player.name)
    probe.until(lambda: seen, "PlayerQuit never came")
    expect_equal(seen[0], (False, False), "being online, and having a permission, during PlayerQuit")


@clause
def _unique_id(probe: Probe) -> None:
    expect_equal(type(probe.player().unique_id), UUID, "the type of a player's unique_id")


@clause
def _unique_id_survives_a_rejoin(probe: Probe) -> None:
    player = probe.player()
    before = player.unique_id
    probe.driver.quit(player.name)
    probe.until(lambda: probe.platform.player(player.name) is None, "player() finds a player who has left")
    expect_equal(probe.player(player.name).unique_id, before, "the unique_id of a player who joins again")


@clause
def _unique_ids_differ(probe: Probe) -> None:
    expect(probe.player().unique_id != probe.player().unique_id, "two players have the same unique_id")


@clause
def _events_come_once(probe: Probe) -> None:
    joins, chats, quits = probe.listen(PlayerJoined), probe.listen(PlayerChatted), probe.listen(PlayerQuit)
    name = probe.enter()
    probe.driver.chat(name, "Once")
    probe.until(lambda: chats, "PlayerChatted never came")
    probe.driver.quit(name)
    probe.until(lambda: name in [event.player.name for event in quits], "PlayerQuit never came")
    probe.pass_ticks()
    heard = [[event.player.name for event in events].count(name) for events in (joins, chats, quits)]
    expect_equal(heard, [1, 1, 1], "the numbers of PlayerJoined, PlayerChatted and PlayerQuit")


@clause
def _fresh_wrappers(probe: Probe) -> None:
    first = probe.player()
    second = probe.platform.player(first.name.upper())
    expect(second == first and hash(second) == hash(first), "a player found again, in upper case, is not equal")
    expect(second is not first, "the same object came twice, so a plugin that compares with `is` would pass")


@clause
def _message(probe: Probe) -> None:
    reader, bystander = probe.player(), probe.enter()
    probe.on_main(lambda: reader.send_message("Text: ", _AWKWARD))
    probe.expect_message(reader.name, f"Text: {_AWKWARD}", "a message did not arrive as it was sent")
    expect(not probe.has_message(bystander, "Text: "), "a message reached another player")


@clause
def _messages_come_once_and_in_order(probe: Probe) -> None:
    player, sent = probe.player(), ["Order: first", "Order: second", "Order: second", "Order: last"]
    probe.on_main(lambda: list(map(player.send_message, sent)))
    probe.expect_message(player.name, sent[-1], "a message never arrived")
    probe.pass_ticks()
    received = [each.text for each in probe.driver.messages(player.name)]
    expect_equal([text[text.index("Order: ") :] for text in received if "Order: " in text], sent, "the messages")


@clause
def _colors(probe: Probe) -> None:
    player = probe.player()
    probe.on_main(lambda: player.send_message(Text("Denied", color="red"), " for ", Text("coins", color="gold")))
    probe.expect_message(player.name, "Denied for coins", "a message with colours never arrived")
    message = next(each for each in probe.driver.messages(player.name) if "Denied for coins" in each.text)
    colors = {word: color_name(span.color) for span in message._spans for word in span.text.split()}
    expect_equal([colors.get(word) for word in ("Denied", "for", "coins")], ["red", "white", "gold"], "the colours")


@clause
def _rich_text(probe: Probe) -> None:
    player = probe.player()
    probe.on_main(lambda: player.send_message("Plain ", Text("rich", color="gold", hover="Tip", click="/go")))
    probe.expect_message(player.name, "Plain rich", "a message with a hover and a click never arrived")
    message = next(each for each in probe.driver.messages(player.name) if "Plain rich" in each.text)
    clicks = [(run.text, run.value) for run in message.click_actions()]
    expect_equal((message.hover_texts(), clicks), (("Tip",), [("rich", "/go")]), "the hovers and the clicks")


@clause
def _permissions(probe: Probe) -> None:
    player = probe.player()
    expect_equal([player.has_permission(node) for node in (GRANTED, WITHHELD)], [True, False], "granted and withheld")


@clause
def _player_command(probe: Probe) -> None:
    name, runs = _command(probe, GRANTED)
    player = probe.enter()
    probe.driver.execute_command(player, f"{name} one Two")
    probe.until(lambda: runs, "a player's command never reached its plugin")
    expect_equal(runs, [(player, ["one", "Two"], True)], "the sender, the words and being on the main thread")


@clause
def _command_permission(probe: Probe) -> None:
    name, runs = _command(probe, WITHHELD)
    probe.driver.execute_command(probe.enter(), name)
    probe.pass_ticks()
    expect(not runs, "a player ran a command without its permission")


@clause
def _completion(probe: Probe) -> None:
    probe.need(Feature.COMPLETION)
    player = probe.enter()
    for permission, expected in ((GRANTED, ["apple", "apricot"]), (WITHHELD, [])):
        name, _ = _command(probe, permission)
        expect_equal(probe.driver.tab_complete(player, f"{name} one ap"), expected, f"the offers with {permission}")


@clause
def _command_as_player(probe: Probe) -> None:
    probe.need(Feature.PLAYER_COMMANDS)
    player, (name, runs) = probe.player(), _command(probe, GRANTED)
    probe.on_main(lambda: probe.platform.run_player_command(player, f"/{name} one"))
    probe.until(lambda: runs, "run_player_command() never reached the command")
    expect_equal(runs, [(player.name, ["one"], True)], "the sender, the words and being on the main thread")


@clause
def _chat_event(probe: Probe) -> None:
    name, chats = probe.enter(), probe.listen(PlayerChatted)
    probe.driver.chat(name, "Hello there")
    probe.until(lambda: chats, "PlayerChatted never came")
    expect_equal([(event.player.name, event.message) for event in chats], [(name, "Hello there")], "the chat")


@clause
def _cancelled_chat(probe: Probe) -> None:
    probe.need(Feature.CANCELLING)
    name = probe.enter()

    def censor(event: PlayerChatted) -> None:
        if event.message == "secret":
            event.cancel()

    probe.register(lambda: probe.platform.on(PlayerChatted, censor))
    probe.driver.chat(name, "secret")
    probe.driver.chat(name, "public")
    probe.expect_message(name, "public", "chat that was not cancelled never arrived")
    expect(not probe.has_message(name, "secret"), "cancelled chat arrived")


@clause
def _action_bar(probe: Probe) -> None:
    probe.need(Feature.ACTION_BARS)
    player, bystander = probe.player(), probe.enter()
    probe.on_main(lambda: probe.platform.action_bar(player, "Above ", Text("the hotbar", color="red")))
    probe.until(lambda: "Above the hotbar" in probe.driver.action_bars(player.name), "an action bar never arrived")
    probe.pass_ticks()
    expect_equal(probe.driver.action_bars(player.name).count("Above the hotbar"), 1, "the number of action bars")
    expect(not probe.has_message(player.name, "Above"), "an action bar arrived as chat")
    expect("Above the hotbar" not in probe.driver.action_bars(bystander), "an action bar reached another player")


@clause
def _blocks(probe: Probe) -> None:
    probe.need(Feature.BLOCKS)
    platform, world = probe.platform, probe.driver.world()
    place = partial(platform.set_block_at, world, _SPOT)
    before = platform.block_at(world, _SPOT).block_data
    probe.undo.callback(probe.on_main, lambda: place(before))
    probe.on_main(lambda: place("stone"))
    expect_equal(platform.block_at(world, _SPOT).material_key, "minecraft:stone", "a block that was set")
    expect_refusal(InvalidArgumentError, lambda: probe.on_main(lambda: place("no_such_block")), "a made-up block")
    expect_refusal(InvalidArgumentError, lambda: platform.block_at(unique_name(), _SPOT), "a made-up world")


@clause
def _inventory(probe: Probe) -> None:
    probe.need(Feature.INVENTORIES)
    platform, player = probe.platform, probe.player()

    def carried() -> list[tuple[int, str, int]]:
        return [(stack.slot, stack.material_key, stack.amount) for stack in platform.inventory(player)]

    expect(probe.on_main(lambda: platform.give(player, Item("stone", 70))), "give() of 70 stone returned false")
    expect(not probe.on_main(lambda: platform.give(player, Item("stone", 3000))), "give() of 3000 stone returned true")
    expect_equal(carried(), [(0, "minecraft:stone", 64), (1, "minecraft:stone", 6)], "the stacks")
    probe.on_main(lambda: platform.set_item(player, 0, None))
    expect_equal(carried(), [(1, "minecraft:stone", 6)], "the stacks after emptying slot 0")


@clause
def _menu_opens_and_closes(probe: Probe) -> None:
    player, menu = _open_menu(probe)
    closings = probe.listen(MenuClosed)
    shown = probe.driver.menu(player.name)
    items = [(stack.slot, stack.display_name) for stack in shown.items]
    expect_equal((shown.title, shown.size, items), (menu.title, 18, [(10, "Prize")]), "the title, size and items")
    probe.on_main(lambda: probe.platform.close_menu(player))
    probe.until(lambda: not probe.driver.menu(player.name).open, "close_menu() left the menu open")
    expect_equal([event.menu for event in closings], [menu], "the menus of MenuClosed")


@clause
def _menu_click(probe: Probe) -> None:
    player, menu = _open_menu(probe)
    clicks = probe.listen(MenuClicked)
    guard = probe.register(lambda: probe.platform.on(MenuClicked, MenuClicked.cancel))
    probe.driver.shift_click(player.name, 10)
    probe.until(lambda: clicks, "MenuClicked never came")
    expect_equal(clicks, [MenuClicked(player, menu, 10, ClickType.SHIFT_LEFT)], "the clicks")
    expect(clicks[0].menu is not menu, "the event carries the plugin's own Menu, so comparing with `is` would pass")
    expect(probe.driver.menu(player.name).item_at(10), "a cancelled click moved the item")
    probe.on_main(guard.cancel)
    probe.driver.shift_click(player.name, 10)
    probe.until(lambda: not probe.driver.menu(player.name).item_at(10), "a click that nobody cancelled moved nothing")


def _command(probe: Probe, permission: str) -> tuple[str, list[object]]:
    name = unique_name()
    runs: list[object] = []

    def run(sender: Sender, words: list[str]) -> None:
        runs.append((sender.name, words, probe.platform.is_main_thread()))

    def complete(sender: Sender, words: list[str]) -> list[str]:
        return ["apple", "apricot", "pear"] if words[:-1] == ["one"] else []

    probe.register(lambda: probe.platform.register_command(name, run, complete=complete, permission=permission))
    return name, runs


def _open_menu(probe: Probe) -> tuple[Player, Menu]:
    probe.need(Feature.MENUS)
    player, menu = probe.player(), Menu("Check", {10: Item("diamond", display_name="Prize")}, rows=2)
    probe.on_main(lambda: probe.platform.open_menu(player, menu))
    probe.until(lambda: probe.driver.menu(player.name).open, "a menu never opened")
    return player, menu
