"""A chat message as it arrived, and what a player can read and click in it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from lightkeeper.values.components import Click, Hover, Span, parse, plain_text
from lightkeeper.values.errors import MalformedDataError

__all__ = ["ChatComponentSnapshot", "ClickAction", "Hover", "plain_text"]


@dataclass(frozen=True)
class ClickAction:
    """A stretch of literal text that does one thing when clicked.

    `value` is the command, URL or other text that the action takes, and None where it takes something else.
    """

    text: str
    action: str
    value: str | None


@dataclass(frozen=True)
class ChatComponentSnapshot:
    """A frozen chat component. Reading one that is malformed raises MalformedDataError, unless stated otherwise."""

    json: str

    @cached_property
    def _spans(self) -> list[Span]:
        return parse(self.json)

    @property
    def text(self) -> str:
        """The text without formatting. A translation with no fallback reads `key[first argument, second argument]`."""
        return "".join([span.text for span in self._spans])

    def __str__(self) -> str:
        """The plain text, or the raw JSON if it is malformed."""
        try:
            return self.text
        except MalformedDataError:
            return self.json

    def click_actions(self) -> tuple[ClickAction, ...]:
        """The click runs, in reading order.

        A child inherits its parent's click unless it has its own. Neighbouring literal texts with the same click are
        one run, also inside a translation. Text with no click, and what a client looks up (a translation's key, a key
        binding), ends a run and is part of none. A click on a node with no literal text gives a run with no text.
        """
        runs: list[tuple[Click, list[str]]] = []
        current, after_literal = None, True
        for span in self._spans:
            if (not span.literal and after_literal) or (span.click is None and (span.text or not span.literal)):
                current = None
            after_literal = span.literal
            if span.click is None:
                continue
            if span.click != current:
                runs.append((span.click, []))
            current = span.click
            if span.literal:
                runs[-1][1].append(span.text)
        return tuple(ClickAction("".join(texts), click.action, click.value) for click, texts in runs)

    def click_run_command(self) -> str | None:
        """The first command that a click runs. None if there is none, or if the component is malformed."""
        return self._first_value("run_command")

    def click_suggested_command(self) -> str | None:
        """The first command that a click suggests. None if there is none, or if the component is malformed."""
        return self._first_value("suggest_command")

    def has_clickable_text(self, fragment: str) -> bool:
        """Whether one click run contains `fragment`."""
        return any(fragment in run.text for run in self.click_actions())

    def has_run_command(self, fragment: str, command: str) -> bool:
        """Whether one click run both contains `fragment` and runs exactly `command`."""
        return self._has(fragment, "run_command", command)

    def has_suggested_command(self, fragment: str, command: str) -> bool:
        """Whether one click run both contains `fragment` and suggests exactly `command`, trailing spaces included."""
        return self._has(fragment, "suggest_command", command)

    def hover_texts(self) -> tuple[str, ...]:
        """The plain text of each text tooltip, in reading order. Item and entity tooltips are left out."""
        return tuple(hover.text for hover in self.hovers() if hover.action == "show_text")

    def hovers(self) -> tuple[Hover, ...]:
        """Each tooltip in reading order, whether it shows text, an item or an entity."""
        hovers = groupby(span.hover for span in self._spans if span.text or not span.literal)
        return tuple(hover for hover, _ in hovers if hover is not None)

    def _has(self, fragment: str, action: str, value: str) -> bool:
        return any(fragment in run.text and (run.action, run.value) == (action, value) for run in self.click_actions())

    def _first_value(self, action: str) -> str | None:
        try:
            return next((run.value for run in self.click_actions() if run.action == action), None)
        except MalformedDataError:
            return None
