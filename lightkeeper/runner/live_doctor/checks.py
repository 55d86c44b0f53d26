"""The checks. A new feature adds a function, and a line to `CHECKS`.

A check uses only the public API, in a session of its own. It raises to fail, and returns a few words on what it did.
The project's plugins are running, so it must allow for what they commonly do, such as formatting chat or giving a kit.
"""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple

from ...assertions.entry import assert_that
from ...assertions.waits import eventually
from ...handles.session import Session
from ...plugin import Menu, MenuClicked, Platform, Sender
from ...values.capability import Capability
from ...values.items import Item
from ...values.server import Phase

_MARK = "lightkeeper doctor was here"
_COMMAND = "lightkeeperdoctor"
_TIMEOUT = 5.0
_SPRINT_TICKS = 100
_TICK_SECONDS = 0.05


class Check(NamedTuple):
    """One row of the table. It is not tried on a server that lacks `needs`. `plugin` is loaded for it alone."""

    name: str
    run: Callable[[Session], str]
    needs: Capability | None = None
    plugin: Callable[[Platform], None] | None = None
    rewrites_classes: bool = False


def doctor_plugin(platform: Platform) -> None:
    """A command that answers, logs an error, or opens a menu whose clicks it answers."""

    def run(sender: Sender, words: list[str]) -> None:
        if words == ["menu"] and (player := platform.player(sender.name)):
            platform.on(MenuClicked, answer_click)
            platform.open_menu(player, Menu("Doctor", {4: Item("diamond", display_name="Button")}))
        elif words == ["time"]:
            sender.send_message(str(platform.wall_clock().timestamp()))
        elif words == ["error"]:
            platform.logger.error(_MARK)
        else:
            sender.send_message(f"{_MARK}: {' '.join(words)}")

    def answer_click(event: MenuClicked) -> None:
        event.cancel()
        event.player.send_message(f"{_MARK}: slot {event.slot}")

    platform.register_command(_COMMAND, run, complete=lambda sender, words: ["menu"])


def _login(session: Session) -> str:
    bot = session.bots.join(permissions=["lightkeeper.doctor"])
    assert_that(bot).has_permission("lightkeeper.doctor")
    assert_that(bot.rejoin()).is_online()
    return "a bot joined with a permission, left and came back"


def _chat(session: Session) -> str:
    speaker, listener = session.bots.join_many(2)
    speaker.chat(_MARK)
    # A chat plugin may deliver from a thread of its own.
    eventually(lambda: assert_that(listener).received_message(_MARK), timeout=_TIMEOUT)
    return "one bot heard another"


def _commands(session: Session) -> str:
    bot = session.bots.join().execute_command(f"{_COMMAND} player")
    assert_that(bot).received_message(f"{_MARK}: player")
    _expect("the completions", bot.tab_complete(f"{_COMMAND} m"), ["menu"])
    _expect(
        "the console's answer", f"{_MARK}: console" in session.server.execute_command(f"{_COMMAND} console").message
    )
    return "a bot and the console ran one, and it was completed"


def _menus(session: Session) -> str:
    bot = session.bots.join().execute_command(f"{_COMMAND} menu")
    menu = bot.wait_for_menu(_TIMEOUT, title="Doctor").click_item("Button")
    assert_that(bot).received_message(f"{_MARK}: slot 4")
    _expect("the item on the cursor after a cancelled click", menu.snapshot().cursor, None)
    menu.close()
    return "a chest opened, and a click was cancelled"


def _items(session: Session) -> str:
    bot = session.bots.join().give("iron_sword", name="Oath", slot=7).select_hotbar_slot(7)
    assert_that(bot).has_equipped("main_hand", Item("iron_sword", display_name="Oath"))
    return "a bot was given a named sword, and held it"


def _blocks(session: Session) -> str:
    bot = session.bots.join()
    world, beside = bot.world(), bot.position().block().offset(1, 1, 0)
    assert_that(world.set_block_at(beside, "gold_block")).has_block_at(beside).of_type("gold_block")
    if Capability.BLOCK_ACTIONS not in session.server.capabilities:
        return "one was set and read back"
    result = bot.set_game_mode("creative").break_block(beside)
    if result is None or not result.event_fired:
        raise AssertionError("expected an event for the broken block")
    assert_that(world).has_block_at(beside).of_type("gold_block" if result.cancelled else "air")
    return f"one was set, and {'a plugin kept a bot from breaking it' if result.cancelled else 'a bot broke it'}"


def _worlds(session: Session) -> str:
    world = session.worlds.create()
    bot = session.bots.join().teleport(world.snapshot().spawn, world=world)
    _expect("the bot's world after a teleport", bot.world().name, world.name)
    return "one was created, entered and deleted"


def _entities(session: Session) -> str:
    bot = session.bots.join()
    bot.world().spawn_entity("armor_stand", bot.position(), name=bot.name + "'s stand")
    assert_that(bot.world().entities().of_type("armor_stand").named(bot.name + "'s stand")).has_count(1)
    return "one was spawned, and found by its name"


def _views(session: Session) -> str:
    watcher, other = session.bots.join_many(2)
    other.teleport(watcher.position(), world=watcher.world())
    eventually(lambda: assert_that(watcher).can_see(other), timeout=_TIMEOUT)
    below = watcher.position().block().offset(y=-1)
    _expect("the block that a bot sees below it", watcher.visible_block(below), watcher.world().block_at(below).state())
    rows, commands = len(watcher.tab_list().entries), len(watcher.commands().words)
    return f"a bot saw another, the ground, {rows} rows in its tab list and {commands} commands"


def _ping(session: Session) -> str:
    return f"the server list reads {session.server.ping().motd!r}"


def _state(session: Session) -> str:
    bot = session.bots.join().set_food_level(7).set_level(3).add_effect("speed", ticks=200)
    assert_that(bot).has_food_level(7).has_level(3).has_effect("speed")
    above = bot.position().block().offset(1, 2, 0)
    chest = bot.world().set_block_at(above, "chest").block_at(above).set_item(0, Item("potion", potion="healing"))
    assert_that(chest.contents()).item_at(0).has_potion("healing")
    chest.set_item(0, None)
    bot.world().set_block_at(above, "air")
    return "food, a level, an effect and a chest's contents were set and read back"


def _events(session: Session) -> str:
    on_bukkit = Capability.BUKKIT in session.server.capabilities
    event = (
        "org.bukkit.event.player.PlayerJoinEvent" if on_bukkit else "net.minestom.server.event.player.PlayerSpawnEvent"
    )
    joins = session.events.capture(event)
    session.bots.join()
    _expect(f"a captured {event}", bool(joins.captured_events()))
    return f"a {event.rpartition('.')[2]} was captured"


def _errors(session: Session) -> str:
    server = session.server
    server.errors.allow(_MARK)
    server.execute_command(f"{_COMMAND} error")
    sources = ["a Python plugin"]
    if Capability.BUKKIT in server.capabilities:
        server.java.type("org.bukkit.Bukkit").getLogger().severe(_MARK)
        sources.append("Bukkit's logger")
    elif Capability.MINESTOM in server.capabilities:
        server.java.type("org.slf4j.LoggerFactory").getLogger("doctor").error(_MARK)
        sources.append("SLF4J")
    captured = sum(_MARK in entry.message for entry in server.errors.captured())
    _expect(f"the number of errors captured from {' and '.join(sources)}", captured, len(sources))
    return f"one was captured from {' and one from '.join(sources)}"


def _java(session: Session) -> str:
    java, on_bukkit = session.server.java, Capability.BUKKIT in session.server.capabilities
    bot = session.bots.join()
    player = java.cast(bot)
    _expect("the name of a bot's Java object", player.getName() if on_bukkit else player.getUsername(), bot.name)
    task = java.double("java.util.concurrent.Callable", call=lambda: _MARK)
    _expect("the answer of a double", task.call(), _MARK)
    return "a bot's own object was called, and Python answered for a double"


def _stubs(session: Session) -> str:
    java, on_bukkit = session.server.java, Capability.BUKKIT in session.server.capabilities
    owner = "org.bukkit.Bukkit" if on_bukkit else "net.minestom.server.MinecraftServer"
    method = "getBukkitVersion" if on_bukkit else "getBrandName"
    with java.stub(f"{owner}.{method}", _MARK):
        _expect("the answer of a stub", getattr(java.type(owner), method)(), _MARK)
    return f"{method}() was replaced, and put back"


def _clock(session: Session) -> str:
    server = session.server.wait_until_idle()
    before = server.clock.now()
    server.clock.advance(1)
    said = server.execute_command(f"{_COMMAND} time").message
    _expect("a plugin's clock to be a second later", float(said) - before.timestamp() >= 1)
    return "the plugins' threads went idle, and their clock moved by a second"


def _sprinting(session: Session) -> str:
    server = session.server
    first, began = server.current_tick(), time.perf_counter()
    server.wait_ticks(_SPRINT_TICKS)
    seconds, real_time = time.perf_counter() - began, _SPRINT_TICKS * _TICK_SECONDS
    _expect(f"{_SPRINT_TICKS} ticks to pass", server.current_tick() - first >= _SPRINT_TICKS)
    _expect(f"{_SPRINT_TICKS} ticks to outrun real time; they took {seconds:.1f} s", seconds < 0.9 * real_time)
    return f"{_SPRINT_TICKS} ticks took {seconds * 1000:.0f} ms"


def _action(session: Session) -> str:
    bot, costs = session.bots.join(), list[float]()
    while len(costs) < 3 or (len(costs) < 100 and sum(costs) < 1):
        began = time.perf_counter()
        bot.select_hotbar_slot(1 + len(costs) % 2)
        costs.append(time.perf_counter() - began)
    return f"{statistics.median(costs) * 1000:.1f} ms, the median of {len(costs)} changes of the hotbar slot"


def _restart(session: Session) -> str:
    # What the first boot logged has been reported, and the second will log it again.
    errors = session.server.errors
    at_boot = {(entry.logger_name, entry.throwable_class) for entry in errors.captured() if entry.phase is Phase.BOOT}
    errors.allow(lambda entry: (entry.logger_name, entry.throwable_class) in at_boot)
    bot, began = session.bots.join(), time.perf_counter()
    session.server.restart()
    seconds = time.perf_counter() - began
    assert_that(bot.rejoin()).is_online()
    return f"it took {seconds:.1f} s, and a bot came back"


def _expect(what: str, actual: object, expected: object = True) -> None:
    if actual != expected:
        raise AssertionError(f"expected {what}" + ("" if expected is True else f" to be {expected!r}, not {actual!r}"))


CHECKS = (
    Check("login", _login),
    Check("chat", _chat),
    Check("commands", _commands, plugin=doctor_plugin),
    Check("menus", _menus, Capability.MENUS, doctor_plugin),
    Check("items", _items, Capability.INVENTORIES),
    Check("blocks", _blocks, Capability.BLOCKS),
    Check("worlds", _worlds),
    Check("entities", _entities, Capability.ENTITIES),
    Check("views", _views, Capability.PACKETS),
    Check("ping", _ping, Capability.PACKETS),
    Check("state", _state, Capability.JAVA_PLUGINS),
    Check("events", _events, Capability.EVENT_CAPTURE),
    Check("errors", _errors, plugin=doctor_plugin),
    Check("java", _java, Capability.JAVA_PLUGINS),
    Check("stubs", _stubs, Capability.JAVA_PLUGINS, rewrites_classes=True),
    Check("clock", _clock, plugin=doctor_plugin, rewrites_classes=True),
    Check("sprinting", _sprinting, Capability.SPRINT),
    Check("action", _action),
    Check("restart", _restart, Capability.RESTART),
)
