"""What the server has logged, in which scope, and whether that fails a test."""

import time
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from ..gateway import Gateway
from ..scope import Scope, open_scopes
from ..values.arguments import shown, text
from ..values.errors import InvalidArgumentError
from ..values.server import Phase, ServerErrorSnapshot
from ..values.source import SourceLine, users_line
from ..values.suspicion import warn

ErrorRule = Callable[[ServerErrorSnapshot], bool]
ErrorMatch = str | type[BaseException] | ErrorRule

KEPT_OUTSIDE_TESTS = 200
"""How many entries are kept from boot, and how many from between tests. The newest stay."""


def error_rule(match: ErrorMatch) -> ErrorRule:
    """A predicate as it is, or one that looks for a Python exception's class, or a fragment anywhere in an entry."""
    if isinstance(match, type):
        if not issubclass(match, BaseException):
            raise InvalidArgumentError(f"{match.__name__} is no exception. Give one, a fragment or a predicate.")
        return lambda entry: entry._exception_type is not None and issubclass(entry._exception_type, match)
    if callable(match):
        return partial(_ask, match, users_line())
    fragment = text(match, "a fragment of an error (or a predicate)")
    return lambda entry: entry.mentions(fragment)


def _ask(predicate: ErrorRule, line: SourceLine | None, entry: ServerErrorSnapshot) -> bool:
    """`"A" or "B" in entry.message` gives a string for every entry, and `entry.message.find("A")` gives -1."""
    answer: object = predicate(entry)
    if answer and (isinstance(answer, str) or answer == -1):
        warn(f"this predicate gave {shown(answer)}, which is true, so the error is allowed. Return a boolean.", line)
    return bool(answer)


class ScopeName:
    """What a scope is called in the report of a task that it scheduled. The run's own has no name."""

    text: str | None = None


@dataclass
class _Turn:
    """A stretch of time in which the log had one owner. It ends in seconds since the epoch."""

    name: ScopeName
    rules: list[ErrorRule]
    end: float = 0


@dataclass
class _ScopeLog:
    """The entries of one scope, and the rules that it has added."""

    rules: list[ErrorRule] = field(default_factory=list)
    entries: list[ServerErrorSnapshot] = field(default_factory=list)
    reported: int = 0
    """How many of `entries` have had their chance to fail the test."""
    hidden: int = 0
    """How many entries from outside tests there were when this scope last cleared its errors."""


class _ScopeLogs(dict["ErrorLog", _ScopeLog]):
    """One scope's entries, for each server."""


class ErrorLog:
    """One server's errors and warnings. Each belongs to the scope that `owner` gives when it is read."""

    def __init__(self, gateway: Gateway, owner: Callable[[], Scope], allow_errors: Sequence[str]) -> None:
        self._gateway = gateway
        self._owner = owner
        self._settings_rules = [error_rule(fragment) for fragment in allow_errors]
        self._turns: list[_Turn] = []
        self._from_boot: list[ServerErrorSnapshot] = []
        self._outside_count = 0
        self._outside: dict[Phase, deque[tuple[int, ServerErrorSnapshot]]] = {
            phase: deque(maxlen=KEPT_OUTSIDE_TESTS) for phase in (Phase.BOOT, Phase.BETWEEN_TESTS)
        }

    def collect(self) -> None:
        """Give what has been logged so far to the present owner."""
        self._collected()

    def move_outside_tests(self, phase: Phase) -> list[ServerErrorSnapshot]:
        """Put the unreported entries under `phase`, and return those that would have failed a test."""
        log = self._collected()
        if len(log.entries) == log.reported and phase is not Phase.BOOT:
            return []
        found = [replace(entry, phase=phase) for entry in log.entries[log.reported :]]
        del log.entries[log.reported :]
        self._outside[phase].extend(enumerate(found, self._outside_count))
        self._outside_count += len(found)
        if phase is Phase.BOOT:
            self._from_boot = found
        return [entry for entry in self.failing(found) if not self._allowed_by_its_scheduler(entry)]

    def boot_errors(self) -> list[ServerErrorSnapshot]:
        """The entries that would fail a test, from the latest start that no test made."""
        return self.failing(self._from_boot)

    def take_unallowed(self) -> list[ServerErrorSnapshot]:
        """The entries that fail this test and have not been returned before."""
        log = self._collected()
        found = log.entries[log.reported :]
        log.reported = len(log.entries)
        return found and self.failing(found)

    def unallowed(self) -> list[ServerErrorSnapshot]:
        """This test's entries, of either severity, that no rule allows."""
        return [entry for entry in self._collected().entries if not self._allows(entry)]

    def of_this_scope(self) -> list[ServerErrorSnapshot]:
        return list(self._collected().entries)

    def captured(self) -> list[ServerErrorSnapshot]:
        log = self._collected()
        outside = [entry for kept in self._outside.values() for number, entry in kept if number >= log.hidden]
        return outside + log.entries

    def allow(self, rule: ErrorRule) -> None:
        self._log_of(self._owner()).rules.append(rule)

    def clear(self) -> None:
        log = self._collected()
        log.entries.clear()
        log.reported = 0
        log.hidden = self._outside_count

    def failing(self, entries: list[ServerErrorSnapshot]) -> list[ServerErrorSnapshot]:
        """Those of `entries` that fail a test, and that no rule in force allows."""
        return [entry for entry in entries if entry.fails_test and not self._allows(entry)]

    def _log_of(self, scope: Scope) -> _ScopeLog:
        logs = scope.state(_ScopeLogs)
        return logs[self] if self in logs else logs.setdefault(self, _ScopeLog())

    def _collected(self) -> _ScopeLog:
        owner = self._owner()
        log, name, entries = self._log_of(owner), owner.state(ScopeName), self._gateway.server.take_errors()
        if not self._turns or self._turns[-1].name is not name:
            self._turns.append(_Turn(name, log.rules))
        self._turns[-1].end = time.time()
        for entry in entries:
            turn = self._turn_that_scheduled(entry)
            log.entries.append(replace(entry, scheduled_by=turn.name.text) if turn and turn.name is not name else entry)
        return log

    def _turn_that_scheduled(self, entry: ServerErrorSnapshot) -> _Turn | None:
        if entry._scheduled_at is None:
            return None
        last = len(self._turns) - 1
        return self._turns[bisect_left(self._turns, entry._scheduled_at, hi=last, key=lambda turn: turn.end)]

    def _allowed_by_its_scheduler(self, entry: ServerErrorSnapshot) -> bool:
        turn = self._turn_that_scheduled(entry)
        return turn is not None and any(rule(entry) for rule in turn.rules)

    def _allows(self, entry: ServerErrorSnapshot) -> bool:
        rules = self._settings_rules + [rule for scope in open_scopes for rule in self._log_of(scope).rules]
        return any(rule(entry) for rule in rules)
