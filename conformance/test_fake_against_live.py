"""The same random actions on the fake and on the default server must look the same to a test, tick numbers aside."""

import os
import tempfile
import threading
import unittest
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from lightkeeper import Item, LightkeeperError, UnsupportedError, wait_until
from lightkeeper.lifecycle.run import current_run
from lightkeeper.plugin import (
    BlockBroken,
    BlockPlaced,
    Menu,
    MenuClicked,
    MenuClosed,
    PlayerChatted,
    PlayerJoined,
    PlayerQuit,
    Text,
)
from lightkeeper.settings import load, parse
from tests.handles.sessions import session_on
from tests.optional import seeded

SETTINGS = seeded(int(os.environ.get("STATE_MACHINE_RUNS", "15")), stateful_step_count=40)

from hypothesis import strategies as st  # noqa: E402
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test  # noqa: E402

NAMES = ("Ann", "Bob")
STOCK = {0: Item("stone", 40), 1: Item("ender_pearl", 9, "Pearl"), 4: Item("iron_sword", 1, "Sword", ("Sharp",))}
GROUND = -60

names = st.sampled_from(NAMES)
items = st.builds(Item, st.sampled_from(["stone", "ender_pearl", "iron_sword", "cheese"]), st.sampled_from([1, 7, 70]))
slots = st.sampled_from([0, 1, 2, 4, 8, 9, 35, 36, 37, 44, 45])
places = st.tuples(st.sampled_from([2, 3, 9]), st.integers(GROUND - 1, GROUND + 1), st.just(0))
blocks = st.sampled_from(["stone", "air", "oak_stairs[half=top]", "oak_stairs[half=no]", "cheese"])
clicks = st.sampled_from(
    [
        {},
        {"button": "right"},
        {"shift": True},
        {"hotbar_slot": 1},
        {"button": "drop"},
        {"button": "drop", "shift": True},
    ]
)
commands = st.sampled_from(
    [
        *["menu open", "menu open", "menu locked", "close", "gift", "secret", "nonsense"],
        *["later 0", "later 1", "later 2", "GIFT", "say 5", "say 70000"],
    ]
)


def playground(platform):
    """Tells every player of all that it hears, so that a difference in events shows in their chat."""

    def tell(*parts):
        for player in platform.online_players():
            player.send_message(*parts)

    def click(event):
        tell(f"{event.player.name} clicks {event.slot} with {event.click.value}")
        if event.menu.title == "locked":
            event.cancel()

    def build(event):
        tell(f"{type(event).__name__} {event.position} {event.block}")
        if event.player.has_permission("jailed"):
            event.cancel()

    def chat(event):
        event.cancel()
        tell(Text(event.player.name, hover="Tip", click="/gift"), ": ", event.message)

    def show_later(player, ticks):
        platform.schedule(lambda: platform.action_bar(player, "Now"), delay=ticks / 20)

    def add(name, run, **options):
        platform.register_command(name, run, complete=lambda sender, words: ["locked", "open"], **options)

    platform.on(PlayerJoined, lambda event: tell(f"{event.player.name} joins"))
    platform.on(PlayerQuit, lambda event: tell(f"{event.player.name} quits"))
    platform.on(MenuClosed, lambda event: tell(f"{event.player.name} closes {event.menu.title}"))
    platform.on(MenuClicked, click)
    platform.on(BlockPlaced, build)
    platform.on(BlockBroken, build)
    platform.on(PlayerChatted, chat)
    add("menu", lambda sender, words: platform.open_menu(sender, Menu(words[0], STOCK)))
    add("close", lambda sender, words: platform.close_menu(sender))
    add("gift", lambda sender, words: tell(f"fits: {platform.give(sender, Item('stone', 30))}"))
    add("later", lambda sender, words: show_later(sender, int(words[0])))
    add("timer", lambda sender, words: threading.Timer(0.01, show_later, [sender, 0]).start())
    add("say", lambda sender, words: sender.send_message("§a" + "x" * int(words[0])))
    add("secret", lambda sender, words: tell("Shh"), permission="secret")


class Side:
    """One backend, for the length of one run of the machine."""

    def __init__(self, gateway):
        self.ending = ExitStack()
        self.session = session_on(gateway, self.ending.callback)
        self.unload = gateway.load_plugin(playground)
        self.world = self.session.worlds.create("field")
        self.players = {name: self.session.bots.join(name, world=self.world) for name in NAMES}

    def attempt(self, action):
        try:
            result = action(self)
        except UnsupportedError:
            raise
        except LightkeeperError as error:
            return type(error)
        return None if type(result).__module__.startswith("lightkeeper.handles") else result

    def observe(self):
        seen = {(x, y): self.world.block_at((x, y, 0)).state() for x in (2, 3) for y in range(GROUND - 1, GROUND + 2)}
        for name, player in self.players.items():
            if player.is_online():
                state, menu = player.snapshot(), player.menu()
                # The protocol carries angles in single precision.
                seen[name, "state"] = replace(state, yaw=round(state.yaw, 2), pitch=round(state.pitch, 2))
                seen[name, "inventory"] = player.inventory()
                seen[name, "menu"] = menu and menu.snapshot()
                seen[name, "chat"] = [
                    (each.text, each.hover_texts(), each.click_actions()) for each in player.chat_components()
                ]
                seen[name, "action bars"] = player.action_bars()
                player.clear_messages()
        seen["errors"] = [entry.throwable_message for entry in self.session.server.errors.captured()]
        self.session.server.errors.clear()
        return seen

    def close(self):
        self.ending.close()
        self.unload()


class Twins(RuleBasedStateMachine):
    def __init__(self, test, gateways):
        super().__init__()
        self.test = test
        self.fake, self.live = map(Side, gateways)

    def teardown(self):
        self.fake.close()
        self.live.close()

    def both(self, action):
        try:
            expected = self.fake.attempt(action)
        except UnsupportedError:
            return  # The fake may refuse, as long as it changes nothing. The invariant sees to that.
        self.test.assertEqual(expected, self.live.attempt(action))

    def as_player(self, name, action):
        self.both(lambda side: action(side.players[name]))

    def in_menu(self, name, action):
        self.as_player(name, lambda player: (menu := player.menu()) and action(menu))

    @invariant()
    def look_the_same(self):
        fake, live = self.fake.observe(), self.live.observe()
        for what in fake | live:
            if fake.get(what) != live.get(what):
                self.test.fail(f"{what} differs\n  fake: {fake.get(what)}\n  live: {live.get(what)}")

    @initialize(name=names)
    def start_with_a_menu(self, name):
        self.command(name, "menu open")

    @rule(name=names, line=commands)
    def command(self, name, line):
        self.as_player(name, lambda player: player.execute_command(line, allow_unknown=True))

    @rule(line=st.sampled_from(["say 5", "SAY 5", "secret", "nonsense"]))
    def console(self, line):
        self.both(lambda side: side.session.server.execute_command(line))

    @rule(name=names)
    def plugins_own_timer(self, name):
        self.as_player(name, lambda player: wait_until(player.execute_command("timer").action_bars, timeout=30))

    @rule(name=names, nested=st.booleans())
    def together(self, name, nested):
        def act(side):
            bots, player = side.session.bots, side.players[name]
            with bots.together(), bots.together() if nested else ExitStack():
                player.execute_command("gift").execute_command("later 1")

        self.both(act)

    @rule(name=names, line=st.sampled_from(["/se", "/menu ", "/menu o", "/secret ", "/menu x"]))
    def complete(self, name, line):
        self.as_player(name, lambda player: player.tab_complete(line))

    @rule(name=names, text=st.sampled_from(["Hello", "Zoë 🙂", "§"]))
    def chat(self, name, text):
        self.as_player(name, lambda player: player.chat(text))

    @rule(name=names, node=st.sampled_from(["secret", "jailed"]), change=st.sampled_from(["grant", "revoke", "unset"]))
    def permission(self, name, node, change):
        self.as_player(name, lambda player: getattr(player.permissions, change)(node))

    @rule(name=names, item=items, slot=st.sampled_from([None, None, 0, 1, 20, 40]))
    def give(self, name, item, slot):
        self.as_player(name, lambda player: player.give(item, slot=slot))

    @rule(name=names, steps=st.lists(st.tuples(slots, clicks), min_size=1, max_size=4))
    def click(self, name, steps):
        for slot, options in steps:
            self.in_menu(name, lambda menu: menu.click_slot(slot, **options))  # noqa: B023

    @rule(
        name=names, over=st.lists(slots, min_size=1, max_size=3, unique=True), button=st.sampled_from(["left", "right"])
    )
    def drag(self, name, over, button):
        self.in_menu(name, lambda menu: menu.drag(over, button=button))

    @rule(name=names)
    def close_menu(self, name):
        self.in_menu(name, lambda menu: menu.close())

    @rule(pos=places, block=blocks)
    def set_block(self, pos, block):
        self.both(lambda side: side.world.set_block_at(pos, block))

    @rule(name=names, pos=places)
    def place(self, name, pos):
        self.as_player(name, lambda player: player.place_block("stone", pos))

    @rule(name=names, pos=places)
    def dig(self, name, pos):
        self.as_player(name, lambda player: player.break_block(pos))

    @rule(
        name=names,
        change=st.sampled_from(
            [
                ("set_game_mode", "creative"),
                ("set_game_mode", "survival"),
                ("set_game_mode", "adventure"),
                ("set_health", 5),
                ("set_health", 50),
                ("set_op", True),
                ("sneak", True),
                ("select_hotbar_slot", 1),
                ("teleport", (2.5, GROUND, 0.5)),
                ("teleport", (6.5, GROUND, 0.5)),
                ("wait_ticks", 3),
            ]
        ),
    )
    def change(self, name, change):
        self.as_player(name, lambda player: getattr(player, change[0])(change[1]))

    @rule(name=names, back=st.sampled_from([True, True, False]))
    def leave(self, name, back):
        self.as_player(name, lambda player: player.rejoin(world="field") if back else player.remove())


class FakeAgainstLiveTest(unittest.TestCase):
    def test_random_actions_look_the_same(self):
        chosen = load(Path(__file__).parent)
        if chosen.skip or chosen.server != "minestom":
            self.skipTest("the fake models the default server")
        root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        gateways = []
        for server in ("fake", "minestom"):
            settings = parse({"server": server, "strict": True}, root, environment=os.environ)
            gateways.append(current_run().backend_for(settings).open())
            self.addCleanup(gateways[-1].close, keep_folder=False)

        run_state_machine_as_test(lambda: Twins(self, gateways), settings=SETTINGS)
