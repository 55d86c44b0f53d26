"""The error book: what the server has logged, when, and whether that fails a test."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from ..gateway import Gateway
from ..values.arguments import text
from ..values.server import Phase, ServerErrorSnapshot
from .scope import ErrorRule, Scope

KEPT_OUTSIDE_TESTS = 200
"""How many entries the book keeps from boot, and how many from between tests. The newest stay."""


def error_rule(match: str | ErrorRule) -> ErrorRule:
    """A predicate as it is, or one that looks for a fragment anywhere in an entry."""
    if callable(match):
        return match
    fragment = text(match, "a fragment of an error (or a predicate)")
    return lambda entry: entry.mentions(fragment)


class ErrorBook:
    """Files each entry under the innermost scope, or under a phase outside tests."""

    def __init__(self, gateway: Gateway, scopes: list[Scope], allow_errors: Sequence[str]) -> None:
        self._gateway = gateway
        self._scopes = scopes
        self._settings_rules = [error_rule(fragment) for fragment in allow_errors]
        self._filed = 0
        self._outside: dict[Phase, deque[tuple[int, ServerErrorSnapshot]]] = {
            phase: deque(maxlen=KEPT_OUTSIDE_TESTS) for phase in (Phase.BOOT, Phase.BETWEEN_TESTS)
        }

    def settle(self, phase: Phase) -> list[ServerErrorSnapshot]:
        """File what no test has answered for under `phase`, and return those entries that would have failed one."""
        scope = self._drain()
        found = [replace(entry, phase=phase) for entry in scope.errors[scope.judged :]]
        del scope.errors[scope.judged :]
        self._outside[phase].extend(enumerate(found, self._filed))
        self._filed += len(found)
        return self._failing(found)

    def take_unallowed(self) -> list[ServerErrorSnapshot]:
        """The entries that fail this test and have not been returned before."""
        scope = self._drain()
        found = scope.errors[scope.judged :]
        scope.judged = len(scope.errors)
        return self._failing(found)

    def unallowed(self) -> list[ServerErrorSnapshot]:
        """This test's entries, of either severity, that no rule allows."""
        return [entry for entry in self._drain().errors if not self._allows(entry)]

    def captured(self) -> list[ServerErrorSnapshot]:
        scope = self._drain()
        outside = [entry for kept in self._outside.values() for number, entry in kept if number >= scope.hidden]
        return outside + scope.errors

    def allow(self, rule: ErrorRule) -> None:
        self._scopes[-1].rules.append(rule)

    def clear(self) -> None:
        scope = self._drain()
        scope.errors.clear()
        scope.judged = 0
        scope.hidden = self._filed

    def _drain(self) -> Scope:
        scope = self._scopes[-1]
        scope.errors += self._gateway.server.take_errors()
        return scope

    def _failing(self, entries: list[ServerErrorSnapshot]) -> list[ServerErrorSnapshot]:
        return [entry for entry in entries if entry.fails_test and not self._allows(entry)]

    def _allows(self, entry: ServerErrorSnapshot) -> bool:
        rules = self._settings_rules + [rule for scope in self._scopes for rule in scope.rules]
        return any(rule(entry) for rule in rules)


class ServerErrors:
    """The errors and warnings in the server's log."""

    def __init__(self, book: ErrorBook) -> None:
        self._book = book

    def captured(self) -> list[ServerErrorSnapshot]:
        """The entries from boot and from between tests, then this test's, allowed or not. `phase` tells them apart."""
        return self._book.captured()

    def allow(self, match: str | ErrorRule) -> Self:
        """Let entries that contain a fragment, or satisfy a predicate, pass in this test, whenever they were logged."""
        self._book.allow(error_rule(match))
        return self

    def clear(self) -> Self:
        """Forget the entries so far, so that they fail nothing. Later tests still see those from outside tests."""
        self._book.clear()
        return self
