"""Assertions on what an action returned."""

from typing import Self

from ..values.players import InteractionResult
from ..values.server import CommandResult
from .base import Assert, newest, quoted
from .text import TextAssert, TextMatcher, TextOrPattern

__unittest = __tracebackhide__ = True


class InteractionAssert(Assert[InteractionResult]):
    """Checks of what an action on a block, item or entity returned."""

    def has_fired_event(self) -> Self:
        """Check that the server fired its event for the action."""
        fired = self._read().event_fired
        return self._check(fired, lambda: ("have fired an event", "it fired one" if fired else "it fired none"))

    def is_cancelled(self) -> Self:
        """Check that a plugin cancelled the action's event. If no event fired, this fails even after `.no`."""
        self._checked().has_fired_event()
        cancelled = self._read().cancelled
        return self._check(cancelled, lambda: ("be cancelled", "cancelled" if cancelled else "not cancelled"))

    def is_not_cancelled(self) -> Self:
        """Check that the server fired its event for the action, and that no plugin cancelled it."""
        return self.no.is_cancelled()


class CommandResultAssert(TextAssert[CommandResult]):
    """Checks of what a console command returned."""

    def is_successful(self) -> Self:
        """Check that the server dispatched the command. That does not prove that the plugin did its work."""
        result = self._read()
        outcome = "it succeeded" if result.success else "it failed"

        def report() -> list[str]:
            count, *lines = newest(result.output, "output line", quoted)
            return ["succeed", f"{outcome}, with {count}", *lines]

        return self._check(result.success, report)

    def is_failure(self) -> Self:
        """Check that the server did not know the command, or reported that it failed."""
        return self.no.is_successful()

    def has_output(self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None) -> Self:
        """Check that a line of the command's output contains a text, or matches a pattern from `re.compile`.

        With `exact`, the match must be the whole line. With `count`, exactly that many lines must match.
        """
        wanted = TextMatcher(fragment, exact=exact, count=count)
        return self._has_text(wanted, "have", "output line", self._read().output)
