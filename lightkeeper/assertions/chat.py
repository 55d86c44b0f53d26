"""Assertions on one chat component."""

from typing import Self

from ..values.arguments import string
from ..values.chat import ChatComponentSnapshot, ClickAction
from .base import newest, quoted
from .text import TextAssert, TextMatcher, TextOrPattern

__unittest = __tracebackhide__ = True


def click_run(run: ClickAction) -> str:
    return f"{quoted(run.text)}: {run.action}" + ("" if run.value is None else f" {quoted(run.value)}")


class ComponentAssert(TextAssert[ChatComponentSnapshot]):
    """Checks of one chat message. A malformed component raises MalformedDataError, even after `.no`."""

    def has_text(self, fragment: TextOrPattern, *, exact: bool = False, color: str | None = None) -> Self:
        """Check that the message contains a text or matches a compiled pattern.

        With `exact`, the match must be the whole message. With `color`, such as `"red"`, it must be in that colour.
        """
        return self._has_text(TextMatcher(fragment, exact=exact, color=color), "be", "message", [self._read()])

    def has_clickable_text(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that a clickable stretch of the message contains a text or pattern, or with `exact` is all of it."""
        wanted = TextMatcher(fragment, exact=exact)
        return self._has_click(wanted, None, f"have the clickable text {wanted.wanted}")

    def runs_command(self, fragment: TextOrPattern, command: str, *, exact: bool = False) -> Self:
        """Check that a click on the text `fragment` runs exactly `command`, such as `"/accept"`."""
        wanted, click = TextMatcher(fragment, exact=exact), ("run_command", string(command, "a command"))
        return self._has_click(wanted, click, f"run {quoted(command)} on a click on {wanted.wanted}")

    def suggests_command(self, fragment: TextOrPattern, command: str, *, exact: bool = False) -> Self:
        """Check that a click on the text `fragment` puts exactly `command`, trailing spaces too, in the chat box."""
        wanted, click = TextMatcher(fragment, exact=exact), ("suggest_command", string(command, "a command"))
        return self._has_click(wanted, click, f"suggest {quoted(command)} on a click on {wanted.wanted}")

    def has_hover_text(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that a text tooltip of the message contains a text or pattern, or with `exact` is all of it."""
        return self._has_text(TextMatcher(fragment, exact=exact), "have", "tooltip", self._read().hover_texts())

    def _has_click(self, wanted: TextMatcher, click: tuple[str, str] | None, claim: str) -> Self:
        runs = self._read().click_actions()
        holds = any(wanted.matches(run.text) and click in (None, (run.action, run.value)) for run in runs)
        return self._check(holds, lambda: (claim, *newest(runs, "click run", click_run)))
