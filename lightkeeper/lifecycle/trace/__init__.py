"""`trace.html`: one page, with no network, that shows a test step by step. `page.js` reads what is encoded here."""

import json
import linecache
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import takewhile
from pathlib import Path, PurePath
from string import Template
from traceback import format_exception_only
from typing import Any

from ...handles.steps import Step
from ...values.arguments import short
from ...values.chat import ChatComponentSnapshot
from ...values.errors import MalformedDataError
from ...values.items import ItemSnapshot
from ...values.received import ScreenChange
from ...values.server import ServerErrorSnapshot
from ..timeline import Timeline, describe_call, describe_result

MAX_BYTES = 10**7
_LINES_A_STEP = 200
_LINE_LENGTH = 2000
_FAILURE_LENGTH = 50_000


@dataclass(frozen=True)
class Trace:
    test: str
    outcome: str
    about: str
    timeline: Timeline
    failures: Sequence[BaseException]
    screens: Sequence[ScreenChange] = ()
    errors: Sequence[ServerErrorSnapshot] = ()
    console: Callable[[int, int | None], list[str]] = lambda start, end: []
    """The console's lines from one position to another, or to its end."""
    console_start: int = 0

    def html(self) -> str:
        """The page. If it would pass `MAX_BYTES`, it has only the last steps."""
        kept = len(self.timeline.steps)
        while True:
            page = _page(_Encoder(self, kept).encode())
            size = len(page.encode(errors="backslashreplace"))
            if size < MAX_BYTES or kept <= 1:
                return page
            kept = max(1, int(kept * MAX_BYTES / size * 0.9))


def _page(data: dict[str, Any]) -> str:
    def read(name: str) -> str:
        return Path(__file__).with_name(name).read_text(encoding="utf-8")

    # Only "<" could end the script element early.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return Template(read("page.html")).substitute(style=read("page.css"), script=read("page.js"), data=text)


class _Encoder:
    """Something belongs to the first step that ended after it happened, or else to the last step."""

    def __init__(self, trace: Trace, kept: int) -> None:
        self._trace = trace
        self._skipped = len(trace.timeline.steps) - kept
        self._steps = trace.timeline.steps[self._skipped :]
        self._ends = [step.ended for step in self._steps[:-1]]
        self._start = self._steps[0].started if self._steps else 0
        self._items: dict[tuple[object, ...], int] = {}

    def encode(self) -> dict[str, Any]:
        trace = self._trace
        steps = [_step(step) for step in self._steps]
        if steps:
            self._add_console(steps)
            for entry in trace.errors:
                # Its time is cut to the millisecond, which a step may not even take.
                errors = steps[self._index((entry.timestamp_millis + 0.5) / 1000)].setdefault("errors", [])
                errors += [entry.to_display_string()][: _LINES_A_STEP - len(errors)]
        changes = sorted(self._changes(), key=lambda change: change[0])
        return {
            "test": trace.test,
            "outcome": trace.outcome,
            "about": trace.about,
            "failures": [_failure(error) for error in trace.failures],
            "failed": self._failed(),
            "dropped": trace.timeline.dropped_steps + self._skipped,
            "steps": steps,
            "changes": [(self._index(time), *rest) for time, *rest in changes],
            "items": [dict(zip(("material", "amount", "name", "lore"), item, strict=True)) for item in self._items],
        }

    def _index(self, time: float) -> int:
        return bisect_left(self._ends, time)

    def _failed(self) -> int | None:
        """The step that raised a failure, or else the first with a logged error, or else the last."""
        failures = self._trace.failures
        if not (failures and self._steps):
            return None
        raised = (index for index, step in enumerate(self._steps) if any(step.error is each for each in failures))
        logged = (
            self._index((entry.timestamp_millis + 0.5) / 1000)
            for entry in self._trace.errors
            if entry.fails_test and entry.message in str(failures[0])
        )
        return next(raised, next(logged, len(self._steps) - 1))

    def _add_console(self, encoded: list[dict[str, Any]]) -> None:
        trace = self._trace
        earlier = trace.timeline.steps[: self._skipped]
        start = max([trace.console_start, *(step.console_position or 0 for step in earlier)])
        ends = [*(step.console_position or 0 for step in self._steps[:-1]), None]
        for step, end in zip(encoded, ends, strict=True):
            if end is None or end > start:
                lines, start = trace.console(start, end), end or start
                more = len(lines) - _LINES_A_STEP
                note = [f"({more} earlier lines are left out)"] if more > 0 else []
                step["console"] = note + [_cut(line) for line in lines[-_LINES_A_STEP:]]

    def _changes(self) -> Iterator[tuple[float, str, str, object]]:
        for entry in self._trace.timeline.received:
            if entry.kind != "menu" and (entry.time >= self._start or not self._skipped):
                yield entry.time, entry.bot, "chat", {"kind": entry.kind, "spans": _spans(entry.text)}
        before: dict[str, dict[str, ScreenChange]] = {}
        end = self._steps[-1].ended if self._steps else 0  # What follows is the clean-up, in which the bots leave.
        for change in takewhile(lambda change: change.time <= end, self._trace.screens):
            if change.time >= self._start:
                yield change.time, change.bot, change.part, self._value(change)
            elif change.part == "left":
                before.pop(change.bot, None)
            else:
                before.setdefault(change.bot, {})[change.part] = change
        for parts in before.values():  # The bots that were there at the first step.
            yield from ((each.time, each.bot, each.part, self._value(each)) for each in parts.values())

    def _value(self, change: ScreenChange) -> object:
        try:
            value: Any = change.read()
        except MalformedDataError:
            return None
        if value is None:
            return None
        match change.part:
            case "inventory":
                return {"slots": self._slots(value.items), "held": value.held_slot}
            case "menu items":
                own = [item for item in value.items if item.slot < value.size]
                return self._slots([*own, *filter(None, [value.cursor])])
            case "window":
                return {"title": value.title, "size": value.size}
            case "title":
                return [_spans(component) for component in value._components]
            case "boss bars":
                return [asdict(bar) for bar in value]
            case _:
                return {"title": value.title, "lines": [(line.text, line.score_text) for line in value.lines]}

    def _slots(self, items: Iterable[ItemSnapshot]) -> dict[int, int]:
        """Each distinct stack is written once, since most stay as they are from one step to the next."""
        return {
            item.slot: self._items.setdefault(
                (short(item.material_key), item.amount, item.display_name, item.lore), len(self._items)
            )
            for item in items
        }


def _step(step: Step) -> dict[str, Any]:
    encoded = {
        "call": describe_call(step),
        "result": describe_result(step),
        "raised": step.error is not None,
        "ticks": (step.first_tick, step.last_tick),
        "milliseconds": round(max(0, step.ended - step.started) * 1000, 1),
    }
    if step.line:
        encoded["line"] = f"{PurePath(step.line.file).name}:{step.line.number}"
        encoded["source"] = _cut(linecache.getline(*step.line).strip())
    return encoded


def _failure(error: BaseException) -> str:
    """Its message and notes, less the way to this page."""
    text = "".join(format_exception_only(error))
    return re.sub(r"(?m)^(seed|diagnostics|trace): .*\n", "", text).strip()[:_FAILURE_LENGTH]


def _spans(component: ChatComponentSnapshot) -> list[tuple[str, str | None]]:
    try:
        return [(span.text, span.color) for span in component._spans if span.text]
    except MalformedDataError:
        return [(_cut(component.json), None)]


def _cut(line: str) -> str:
    return line if len(line) <= _LINE_LENGTH else f"{line[:_LINE_LENGTH]}..."
