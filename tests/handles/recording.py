"""A gateway that records each call, and answers only what a test has told it to."""

import inspect
import unittest
from uuid import NAMESPACE_OID, uuid3

from lightkeeper import (
    ChatComponentSnapshot,
    GameMode,
    InvalidArgumentError,
    ItemSnapshot,
    MenuSnapshot,
    PlayerSnapshot,
    Session,
    Vec3,
    gateway,
)
from lightkeeper.handles.context import ServerUnderTest
from tests.handles.sessions import scope_using

SWORD = ItemSnapshot(4, "minecraft:iron_sword", display_name="Sword")
SHOP = MenuSnapshot(True, "Shop", 9, (ItemSnapshot(0, "minecraft:stone", display_name="Back"), SWORD))
CLOSED = MenuSnapshot()
ALEX = PlayerSnapshot("Alex", "world", Vec3(1, 64, 2), 0, 0, 20, GameMode.SURVIVAL, "en_us", False, False, True, False)

_BOOKKEEPING = {
    "server.is_running",
    "server.current_tick",
    "server.last_tick",
    "server.take_errors",
    "server.output_position",
    "registries.keys",
    "registries.check_block",
    "bots.is_online",
}


def chat(*sources):
    return [ChatComponentSnapshot(source) for source in sources]


def in_turn(*answers):
    """An answer that changes with each call, and then stays at the last."""
    left = list(answers)
    return lambda *_: left.pop(0) if len(left) > 1 else left[0]


class _AllBut(list):
    """A registry that has every name but one misspelt one."""

    def __contains__(self, name):
        return name != "minecraft:diamnod"


class _Port:
    def __init__(self, owner, name, protocol):
        self._owner, self._name, self._protocol = owner, name, protocol

    def __getattr__(self, method):
        path, declared = f"{self._name}.{method}", getattr(self._protocol, method)
        if isinstance(declared, property):
            return self._owner.answers[path]
        signature = inspect.signature(declared)

        def call(*arguments):
            signature.bind(self, *arguments)
            if path not in _BOOKKEEPING:
                self._owner.calls.append((path, *arguments))
            if signature.return_annotation is not None and path not in self._owner.answers:
                raise LookupError(f"the test gave no answer for {path}")
            answer = self._owner.answers.get(path)
            if isinstance(answer, Exception):
                raise answer
            return answer(*arguments) if inspect.isroutine(answer) else answer

        return call


class RecordingGateway:
    kind = "paper"

    def __init__(self):
        self.calls = []
        self.logged = []
        self.tick = 0
        self.answers = {
            "bots.join": lambda specs, _: [uuid3(NAMESPACE_OID, spec.name) for spec in specs],
            "server.is_running": True,
            "server.current_tick": lambda: self.tick,
            "server.last_tick": lambda: self.tick,
            "server.idle": lambda _: self._advance(1),
            "server.wait_ticks": self._advance,
            "server.take_errors": self._take_errors,
            "worlds.names": ["world"],
            "server.output_position": 0,
            "bots.is_online": True,
            "registries.keys": lambda *_: _AllBut(["minecraft:diamond"]),
        }
        for name in ("server", "worlds", "bots", "actions", "screen", "view", "menus", "events", "registries"):
            setattr(self, name, _Port(self, name, getattr(gateway, f"{name.title()}Port")))

    def _advance(self, ticks):
        self.tick += ticks

    def _take_errors(self):
        taken, self.logged = self.logged, []
        return taken


class RecordingCase(unittest.TestCase):
    """A session inside a test's scope, with the bot Alex and the main world."""

    maxDiff = None

    def setUp(self):
        self.gateway = RecordingGateway()
        self.answers = self.gateway.answers
        self.tested = ServerUnderTest(self.gateway, allow_errors=["noisy"])
        self.session = Session(self.open_scope(), lambda: self.tested)
        self.scope = self.open_scope()
        self.server, self.bots, self.worlds = self.session.server, self.session.bots, self.session.worlds
        self.alex = self.bots.join("Alex")
        self.world = self.worlds.main()
        self.taken()

    def open_scope(self, **options):
        scope = scope_using(self.tested, **options)
        self.addCleanup(scope.close)
        return scope

    def taken(self):
        """The calls since this was last asked."""
        calls, self.gateway.calls = self.gateway.calls, []
        return calls

    def assert_calls(self, *expected):
        self.assertEqual(self.taken(), list(expected))

    def assert_refused(self, cases):
        """Each call is refused with its fragment in the message, before the gateway hears of it."""
        self.taken()
        for call, fragment in cases:
            with self.subTest(fragment):
                with self.assertRaises(InvalidArgumentError) as caught:
                    call()
                self.assertIn(fragment, str(caught.exception))
                self.assert_calls()

    def assert_fails(self, call, *lines):
        """The failure's text is exactly these lines, all but the first indented."""
        with self.assertRaises(AssertionError) as caught:
            call()
        self.assertEqual(str(caught.exception), "\n  ".join(lines))

    def assert_decides(self, subject, check, passing, failing, *lines):
        """A check passes on some arguments and fails with `lines` on others, and `.no` swaps the two."""
        getattr(subject, check)(*passing)
        getattr(subject.no, check)(*failing)
        self.assert_fails(lambda: getattr(subject, check)(*failing), *lines)
        with self.assertRaisesRegex(AssertionError, "not to"):
            getattr(subject.no, check)(*passing)

    def assert_tells_apart(self, check, passing, failing, *lines):
        """The same, for a check without arguments on two subjects."""
        getattr(passing, check)()
        getattr(failing.no, check)()
        self.assert_fails(getattr(failing, check), *lines)
        self.assertRaises(AssertionError, getattr(passing.no, check))
