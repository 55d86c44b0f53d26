"""A test's steps and what its bots were shown, in order and in words. It reads the same on every backend."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import FunctionType, MethodType

from ..handles.steps import Handle, Step
from ..values.arguments import counted, shown
from ..values.errors import MalformedDataError
from ..values.received import MAX_RECEIVED, Received

_VERBS = {
    "message": "receives the message",
    "action bar": "receives the action bar",
    "menu": "is shown the menu",
    "death message": "dies:",
    "disconnect": "is disconnected:",
}
_SHOWN_LENGTH = 200


@dataclass(frozen=True)
class Timeline:
    steps: list[Step]
    received: list[Received]
    dropped_steps: int = 0

    def __add__(self, later: "Timeline") -> "Timeline":
        return Timeline(
            self.steps + later.steps, self.received + later.received, self.dropped_steps + later.dropped_steps
        )

    def lines(self) -> Iterator[str]:
        """A line for each step, and below it one for each thing that a bot was shown from then on."""
        if self.dropped_steps:
            yield f"({counted(self.dropped_steps, 'earlier step')} left out)"
        if len(self.received) >= MAX_RECEIVED:
            yield f"(only the last {MAX_RECEIVED} things that the bots were shown are kept)"
        entries = [(step.started, _step_line(step)) for step in self.steps]
        entries += [(each.time, f"    {describe_received(each)}") for each in self.received]
        for time, text in sorted(entries, key=lambda entry: entry[0]):
            yield f"{datetime.fromtimestamp(time).time().isoformat('milliseconds')} {text}"


def describe_call(step: Step) -> str:
    """The call, much as the test wrote it."""
    arguments = [*map(_value, step.arguments), *(f"{name}={_value(value)}" for name, value in step.keywords.items())]
    return f"{step.subject}{'.' if step.subject else ''}{step.name}({', '.join(arguments)})"


def describe_result(step: Step) -> str:
    """What the call returned or raised. Empty if that says nothing."""
    if step.error is not None:
        headline = str(step.error).partition("\n")[0]
        return f"raised {type(step.error).__name__}: {headline[:_SHOWN_LENGTH]}"
    return "" if step.result is None else _value(step.result)


def describe_received(entry: Received) -> str:
    try:
        return f"{entry.bot} {_VERBS[entry.kind]} {entry.text.text!r}"
    except MalformedDataError as error:
        return f"{entry.bot} receives text that cannot be read: {error}"


def _step_line(step: Step) -> str:
    result = describe_result(step)
    where = [f"{PurePath(step.line.file).name}:{step.line.number}"] if step.line else []
    if step.last_tick is not None:
        moved = step.first_tick is not None and step.first_tick < step.last_tick
        where.append(f"ticks {step.first_tick} to {step.last_tick}" if moved else f"tick {step.last_tick}")
    return f"{describe_call(step)}{f' -> {result}' if result else ''}  [{', '.join(where)}]"


def _value(value: object) -> str:
    if isinstance(value, Handle):
        return value._label()
    if isinstance(value, partial) and not value.args and not value.keywords:
        return _value(value.func)
    if isinstance(value, MethodType) and isinstance(value.__self__, Handle):
        return f"{value.__self__._label()}.{value.__name__}"
    if isinstance(value, FunctionType):
        return value.__name__
    if isinstance(value, Enum):
        return repr(value.value)
    if type(value) is list:
        text = f"[{', '.join(map(_value, value[:_SHOWN_LENGTH]))}]"
    elif type(value).__module__.startswith("lightkeeper") and type(value).__str__ is not object.__str__:
        text = " ".join(str(value).splitlines())
    else:
        return shown(value)
    return text if len(text) <= _SHOWN_LENGTH else f"{text[:_SHOWN_LENGTH]}..."
