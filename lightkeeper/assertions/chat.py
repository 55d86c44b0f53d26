"""Assertions on one chat component."""

from typing import Self

from ..values.arguments import string, text
from ..values.chat import ChatComponentSnapshot, ClickAction, plain_text
from .base import Assert, Report, newest, quoted

__unittest = __tracebackhide__ = True


def fragment_of(value: str) -> str:
    """Text to look for, without § codes. A blank one is refused, because everything contains it."""
    return text(plain_text(string(value, "a fragment of text")), "a fragment of text")


def click_run(run: ClickAction) -> str:
    return f"{quoted(run.text)}: {run.action}" + ("" if run.value is None else f" {quoted(run.value)}")


class ComponentAssert(Assert[ChatComponentSnapshot]):
    """A frozen component. One that is malformed raises MalformedDataError, even after `.no`."""

    def has_clickable_text(self, fragment: str) -> Self:
        """One click run contains `fragment`."""
        holds = self._read().has_clickable_text(fragment_of(fragment))
        return self._check(holds, self._runs(f"have the clickable text {quoted(fragment)}"))

    def runs_command(self, fragment: str, command: str) -> Self:
        """One click run both contains `fragment` and runs exactly `command`."""
        holds = self._read().has_run_command(fragment_of(fragment), string(command, "a command"))
        return self._check(holds, self._runs(f"run {quoted(command)} on a click on {quoted(fragment)}"))

    def suggests_command(self, fragment: str, command: str) -> Self:
        """One click run both contains `fragment` and suggests exactly `command`, trailing spaces included."""
        holds = self._read().has_suggested_command(fragment_of(fragment), string(command, "a command"))
        return self._check(holds, self._runs(f"suggest {quoted(command)} on a click on {quoted(fragment)}"))

    def has_hover_text(self, fragment: str) -> Self:
        """One text tooltip contains `fragment`."""
        wanted, hovers = fragment_of(fragment), self._read().hover_texts()
        holds = any(wanted in hover for hover in hovers)
        return self._check(holds, lambda: (f"have a tooltip with {quoted(wanted)}", *newest(hovers, "tooltip", quoted)))

    def _runs(self, claim: str) -> Report:
        return lambda: (claim, *newest(self._read().click_actions(), "click run", click_run))
