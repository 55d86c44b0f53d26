"""One round: new bots in a scope of their own, the steps that they take, and what went wrong after each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from pathlib import Path

from ..handles.events import EventCapture
from ..handles.player import Menu, Player
from ..lifecycle.marks import NO_MARKS, Marks
from ..lifecycle.origin import Origin
from ..lifecycle.test_scope import TestScope
from ..values.capability import Capability
from ..values.errors import (
    BotJoinDeniedError,
    InvalidArgumentError,
    MalformedDataError,
    PlayerUnavailableError,
    ServerUnavailableError,
    UnsupportedError,
    WaitTimeoutError,
)
from ..values.items import MenuSnapshot
from .findings import Finding, Symptom, broken, disabled, logged, went_down
from .icons import CLICKS, Holdings, IconWatch
from .setup_file import Setup, describe_raised
from .steps import (
    WAIT_UNTIL_IDLE,
    Action,
    Scenario,
    Step,
    Together,
    actions_of,
    label_of,
    waiting,
    with_names,
    with_placeholders,
)

_CLICK_EVENTS = {
    Capability.MINESTOM: "net.minestom.server.event.inventory.InventoryPreClickEvent",
    Capability.BUKKIT: "org.bukkit.event.inventory.InventoryClickEvent",
}
_POSSIBLE_BEHIND_A_MENU = {"remove", "rejoin", "respawn"}
_IMPOSSIBLE = (InvalidArgumentError, UnsupportedError, PlayerUnavailableError, BotJoinDeniedError, MalformedDataError)
_DOWN = (ServerUnavailableError, WaitTimeoutError)
_IDLE_TIMEOUT = 1
_MOST_IDLE_TIMEOUTS = 5
_MOST_EVENTS = 5


def click_event(capabilities: frozenset[Capability]) -> str | None:
    """The class of the server's event for a click in a menu."""
    return next((name for capability, name in _CLICK_EVENTS.items() if capability in capabilities), None)


@dataclass
class Rules:
    """What all the rounds of a run share. `allows` says whether a bot may send a command."""

    setup: Setup
    allows: Callable[[str], bool]
    icons: IconWatch = field(default_factory=IconWatch)
    idle_timeouts: int = 0


class _RoundScope(TestScope):
    """The round takes what would fail a test, so this scope judges nothing and writes no diagnostics."""

    def check(self) -> None:
        pass

    def write_report(self) -> None:
        pass

    def _check_plugins(self) -> None:
        self._take_disabled_plugins()  # That has the server replaced.


class _OpenMenu(Menu):
    """A menu that the round has just seen open. If it has closed since, the action is refused and does not wait."""

    def __init__(self, player: Player, seen: MenuSnapshot) -> None:
        super().__init__(player)
        self._seen = seen

    def _wait_until_open(self, timeout: float = 0, title: str | None = None) -> MenuSnapshot:
        return self._seen


class Round:
    """Use it through `playing`."""

    def __init__(self, scope: TestScope, rules: Rules, bots: Sequence[int]) -> None:
        self.session = scope.session()
        self.server = scope.server()
        self.players: dict[int, Player] = {}
        self.steps: list[Step] = []
        self.findings: list[Finding] = []
        self.is_over = False
        """Whether the server hung, went down or refused a bot. The next round gets a new one."""
        self.refusal: BotJoinDeniedError | None = None
        self._bots = tuple(bots)
        self._rules, self._setup = rules, rules.setup
        self._names: dict[int, str] = {}
        self._menus: dict[int, MenuSnapshot] = {}
        self._clicks: EventCapture | None = None
        self._openers: dict[int, str] = {}
        self._broken: set[str] = set()

    def online(self) -> list[int]:
        return [bot for bot, player in self.players.items() if self.server.gateway.bots.is_online(player.name)]

    def menu(self, bot: int) -> MenuSnapshot:
        """The bot's menu after the latest step."""
        if bot not in self._menus:
            self._menus[bot], menus, name = MenuSnapshot(), self.server.gateway.menus, self.players[bot].name
            with suppress(PlayerUnavailableError):
                if menus.is_shown(name):
                    self._menus[bot] = menus.snapshot(name)
        return self._menus[bot]

    def with_placeholders(self, text: str) -> str:
        return with_placeholders(text, self._names)

    def command_of_click(self, bot: int, text: str) -> str | None:
        """What a click on this text in the bot's chat would run."""
        for component in reversed(self.players[bot].chat_components()):
            with suppress(MalformedDataError):
                for run in component.click_actions():
                    if run.action == "run_command" and run.value and text in self.with_placeholders(run.text):
                        return self.with_placeholders(run.value)
        return None

    def check_plugins(self) -> None:
        for name in () if self.is_over else sorted(self.server.disabled_plugins()):
            self._found(disabled(name))

    def end(self) -> None:
        """The bots leave, and delayed tasks run now, so that the next round is not blamed for them."""
        self.check_plugins()
        sprints = Capability.SPRINT in self.session.server.capabilities
        for step in (WAIT_UNTIL_IDLE, *(Action(bot, "remove") for bot in self.online()), waiting(30 if sprints else 1)):
            self.perform(step)

    def perform(self, step: Step) -> object:
        """Take a step and look for what went wrong. The result is the call's, or None if the step is impossible now."""
        actions = actions_of(step)
        acts_after_closing = any(one.method == "close" and one.bot == then.bot for one, then in pairwise(actions))
        if self.is_over or acts_after_closing or not all(map(self._is_possible, actions)):
            return None
        clicks = [(each, each.bot) for each in actions if each.in_menu and each.bot is not None]
        clicks = [(action, bot) for action, bot in clicks if action.method != "close"]
        before = [self._holdings(*click) for click in clicks]
        was_cancelled = partial(self._was_cancelled, self.server.gateway.server.last_tick())
        self.steps.append(step)
        try:
            result = self._call(step)
        except _IMPOSSIBLE:
            self.steps.pop()
            return None
        finally:
            self._menus.clear()
        for (action, bot), held in zip(clicks, before, strict=True):
            after, opener = self._holdings(action, bot), self._openers.get(bot, "")
            alone = action if action is step else None
            if symptom := self._rules.icons.judge(alone, held, after, opener, was_cancelled):
                self._found(symptom)
        for action in actions:
            if action.bot is not None and not action.in_menu:
                self._openers[action.bot] = label_of(action)
        self._check()
        return result

    def _join(self) -> None:
        if event := click_event(self.session.server.capabilities):
            self._clicks = self.session.events.capture(event)
        for bot in self._bots:
            player = self.players[bot] = self.session.bots.join(op=self._setup.op, permissions=self._setup.permissions)
            self._names[bot] = player.name
            try:
                if self._setup.set_up:
                    self._setup.set_up(self.session, player)
            except ServerUnavailableError:
                raise
            except Exception as error:
                raise describe_raised("set_up", error) from None
        self._check()

    def _is_possible(self, action: Action) -> bool:
        """A real client can neither type nor use an item while it shows a menu."""
        if action.bot is None:
            return True
        if action.bot not in self.players:
            return False
        if action.bot not in self.online():
            return action.method == "rejoin"
        if action.method == "click_chat_component":
            line = self.command_of_click(action.bot, str(action.arguments[0]))
            if line is None or not self._rules.allows(line):
                return False
        return action.method in _POSSIBLE_BEHIND_A_MENU or action.in_menu == self.menu(action.bot).open

    def _call(self, step: Step) -> object:
        if step == WAIT_UNTIL_IDLE:
            return self._wait_until_idle()
        calls = [self._bound(action) for action in actions_of(step)]
        if not isinstance(step, Together):
            return calls[0]()
        with self.session.bots.together():
            return [call() for call in calls]

    def _wait_until_idle(self) -> object:
        """A plugin may have a thread that works for ever, so after a few timeouts in a row this stops trying."""
        if self._rules.idle_timeouts < _MOST_IDLE_TIMEOUTS:
            self._rules.idle_timeouts += 1
            with suppress(WaitTimeoutError):
                server = self.session.server.wait_until_idle(_IDLE_TIMEOUT)
                self._rules.idle_timeouts = 0
                return server
        raise InvalidArgumentError("the plugins do not come to rest")

    def _bound(self, action: Action) -> partial[object]:
        try:
            arguments = [with_names(each, self._names) if isinstance(each, str) else each for each in action.arguments]
        except KeyError:
            raise InvalidArgumentError("the step names a bot that has not joined") from None
        if action.bot is None:
            return partial(getattr(self.session.server, action.method), *arguments)
        player = self.players[action.bot]
        subject = _OpenMenu(player, self.menu(action.bot)) if action.in_menu else player
        return partial(getattr(subject, action.method), *arguments, **dict(action.keywords))

    def _holdings(self, action: Action, bot: int) -> Holdings:
        with suppress(PlayerUnavailableError):
            swaps_hands = action.keywords == CLICKS["off-hand key"]
            return Holdings.of(self.menu(bot), self.players[bot].inventory, with_off_hand=swaps_hands)
        return Holdings(MenuSnapshot(), Counter(), Counter())

    def _was_cancelled(self, since: int) -> bool | None:
        """None without an event: the backend has none, or a plugin has taken the click from the packets."""
        events = self._clicks.captured_events() if self._clicks else ()
        if self._clicks and len(events) > _MOST_EVENTS:
            self._clicks.clear()
        cancelled = [event.values.get("isCancelled") for event in events if event.tick >= since]
        return all(cancelled) if cancelled else None

    def _check(self) -> None:
        self._take_errors()
        for name, invariant in self._setup.invariants.items():
            if name in self._broken or not self.online():
                continue
            self._menus.clear()
            try:
                if invariant(self.session, [self.players[bot] for bot in self.online()]) is not None:
                    raise TypeError("an invariant must assert, and return nothing")
            except AssertionError as error:
                self._broken.add(name)
                self._found(broken(name, error))
            except PlayerUnavailableError:
                pass
            except ServerUnavailableError:
                raise
            except Exception as error:
                raise describe_raised(name, error) from None

    def _take_errors(self) -> None:
        for entry in self.server.log.take_unallowed():
            last = actions_of(self.steps[-1])[-1].arguments[:1] if self.steps else ()
            typed = with_names(last[0], self._names).split()[1:] if last and isinstance(last[0], str) else ()
            self._found(logged(entry, typed))

    def _found(self, symptom: Symptom) -> None:
        if all(symptom.cause != earlier.symptom.cause for earlier in self.findings):
            self.findings.append(Finding(symptom, Scenario(self._bots, tuple(self.steps)), tuple(self.online())))

    @contextmanager
    def _noting_a_failure(self) -> Iterator[None]:
        try:
            yield
        except _DOWN as error:
            if not self.is_over:
                self.is_over = True
                acted = [action for action in Scenario((), tuple(self.steps)).actions() if action.bot is not None]
                self._found(went_down(error, label_of(acted[-1]) if acted else "a join"))


@contextmanager
def playing(name: str, rules: Rules, bots: Sequence[int], *, fresh: bool = False) -> Iterator[Round]:
    """A round whose bots have joined. A hang or a crash ends the block, and is among the round's findings."""
    scope = _RoundScope(Origin("explore", Path.cwd()), "explore", name, Marks(fresh=True) if fresh else NO_MARKS)
    try:
        with scope.observing():
            current = Round(scope.begin(rules.setup.plugins), rules, bots)
    except BaseException:
        scope.finish()
        raise
    try:
        try:
            with current._noting_a_failure():
                current._join()
        except BotJoinDeniedError as error:
            current.refusal, current.is_over = error, True
        with current._noting_a_failure():
            yield current
        with current._noting_a_failure():
            scope.clean_up()
            current._take_errors()
    except KeyboardInterrupt as interruption:
        scope.observe(interruption)
        raise
    finally:
        with current._noting_a_failure():
            scope.finish()
        if current.refusal:  # As after a ban of the bots' address.
            scope.run.servers.release(scope.key)
