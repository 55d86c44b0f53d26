"""The steps of a round, as data that can be replayed with other bots and written as Python."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

BOTS = ("alex", "blake", "casey")
"""The bots' variables in a written test. Their names on the server differ in each round."""

# In a step's text, a Unicode noncharacter stands for each bot's name.
PLACEHOLDERS = tuple(chr(0xFDD0 + bot) for bot in range(len(BOTS)))
PLACEHOLDER = re.compile(f"([{''.join(PLACEHOLDERS)}])")


@dataclass(frozen=True)
class Action:
    """A call of a method of a bot or of its open menu. With no bot, it is the server's method."""

    bot: int | None
    method: str
    arguments: tuple[object, ...] = ()
    keywords: tuple[tuple[str, object], ...] = ()
    in_menu: bool = False


@dataclass(frozen=True)
class Together:
    """Actions that the server handles in one tick."""

    actions: tuple[Action, ...]


Step: TypeAlias = Action | Together

WAIT_UNTIL_IDLE = Action(None, "wait_until_idle")


@dataclass(frozen=True)
class Scenario:
    """The bots that join, and what happens then."""

    bots: tuple[int, ...]
    steps: tuple[Step, ...]

    def actions(self) -> Iterator[Action]:
        for step in self.steps:
            yield from actions_of(step)


def actions_of(step: Step) -> tuple[Action, ...]:
    return step.actions if isinstance(step, Together) else (step,)


def typing(bot: int, line: str) -> Action:
    """The action that sends a line from the chat box."""
    return Action(bot, "execute_command", (line[1:],)) if line.startswith("/") else Action(bot, "chat", (line,))


def line_of(action: Action) -> str | None:
    """What `typing` made this action from."""
    prefix = {"execute_command": "/", "chat": ""}.get(action.method)
    return None if prefix is None else f"{prefix}{action.arguments[0]}"


def label_of(action: Action) -> str:
    """What a bot did, without the arguments."""
    line = str(action.arguments[0]) if action.method == "tab_complete" else line_of(action) or ""
    return line.partition(" ")[0] if line.startswith(("/", "!!")) else action.method


def waiting(seconds: int) -> Action:
    return Action(None, "skip_time", (seconds,))


def with_names(text: str, names: Mapping[int, str]) -> str:
    """Put the bots' names in. Raises KeyError for a bot that has none."""
    return PLACEHOLDER.sub(lambda found: names[PLACEHOLDERS.index(found[0])], text)


def with_placeholders(text: str, names: Mapping[int, str]) -> str:
    text = PLACEHOLDER.sub("\ufffd", text)
    for bot, name in names.items():
        text = text.replace(name, PLACEHOLDERS[bot])
    return text


def anonymous(text: str) -> str:
    """Text without the generated name of any bot, of this round or an earlier one."""
    return re.sub(rf"(?i)lk_bot_[0-9a-f]{{8}}|{PLACEHOLDER.pattern}", "<player>", text)


def shape_of(text: str) -> str:
    """Text without what differs from one time to the next: bots' names, UUIDs and numbers."""
    return re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8}|-?\d+([.,]\d+)*", "#", anonymous(text))
