"""Assertions on what an action returned."""

from typing import Self

from ..values.players import InteractionResult
from ..values.server import CommandResult
from .base import Assert, newest, quoted

__unittest = __tracebackhide__ = True


class InteractionAssert(Assert[InteractionResult]):
    def has_fired_event(self) -> Self:
        fired = self._read().event_fired
        return self._check(fired, lambda: ("have fired an event", "it fired one" if fired else "it fired none"))

    def is_cancelled(self) -> Self:
        """An event fired and was cancelled. With no event, this fails even after `.no`."""
        self._checked().has_fired_event()
        cancelled = self._read().cancelled
        return self._check(cancelled, lambda: ("be cancelled", "cancelled" if cancelled else "not cancelled"))

    def is_not_cancelled(self) -> Self:
        return self.no.is_cancelled()


class CommandResultAssert(Assert[CommandResult]):
    def is_successful(self) -> Self:
        """The server dispatched the command. That does not prove that the plugin did what it was asked."""
        result = self._read()
        outcome = "it succeeded" if result.success else "it failed"

        def report() -> list[str]:
            count, *lines = newest(result.output, "output line", quoted)
            return ["succeed", f"{outcome}, with {count}", *lines]

        return self._check(result.success, report)

    def is_failure(self) -> Self:
        return self.no.is_successful()
