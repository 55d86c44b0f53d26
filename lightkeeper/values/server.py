"""What a server reports about itself."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby, islice

from .arguments import whole
from .known_names import warn_if_near_miss

TICKS_PER_SECOND = 20
MOST_IDLE_ROUNDS = 20
"""How often `wait_until_idle` follows work off the main thread. A plugin may hand over new work in every tick."""


class Severity(StrEnum):
    """Whether a logged entry is a warning or an error."""

    WARNING = "warning"
    ERROR = "error"


class Phase(StrEnum):
    """When something was logged."""

    BOOT = "boot"
    BETWEEN_TESTS = "between tests"
    TEST = "test"


@dataclass(frozen=True)
class ServerErrorSnapshot:
    """An error or warning in the server's log. `stack_trace` is empty when it came with none."""

    severity: Severity
    message: str
    timestamp_millis: int = 0
    level_name: str = ""
    logger_name: str = ""
    thread_name: str = ""
    throwable_class: str | None = None
    throwable_message: str | None = None
    stack_trace: tuple[str, ...] = ()
    phase: Phase = Phase.TEST
    scheduled_by: str | None = None
    """The test that scheduled the task which logged this, if that was an earlier test."""
    _scheduled_at: float | None = field(default=None, compare=False, repr=False)
    _exception_type: type[BaseException] | None = field(default=None, compare=False, repr=False)

    @property
    def fails_test(self) -> bool:
        """An error does, and so does a warning with a stack trace: that is how Bukkit logs a task's exception."""
        return self.severity is Severity.ERROR or bool(self.stack_trace)

    def mentions(self, fragment: str) -> bool:
        """Whether `fragment` is in the logger's name, the message, the exception or its stack trace."""
        return fragment in replace(self, scheduled_by=None).to_display_string(len(self.stack_trace))

    def to_display_string(self, max_lines: int = 15) -> str:
        """The entry as a log would show it, with at most `max_lines` of its stack trace."""
        whole(max_lines, "a number of lines", least=0)
        when = "" if self.phase is Phase.TEST else f" ({self.phase})"
        logger = f" [{self.logger_name}]" if self.logger_name else ""
        lines = [f"{self.level_name or self.severity.name}{when}{logger} {self.message}"]
        if self.scheduled_by:
            lines.append(f"This comes from a task that was scheduled during {self.scheduled_by}.")
        trace = _abridged(self.stack_trace, max_lines)
        thrown = ": ".join(part for part in (self.throwable_class, self.throwable_message) if part)
        if thrown not in "\n".join((self.message, *trace)):
            lines.append(thrown)
        return "\n  ".join(lines + trace)


def _abridged(trace: tuple[str, ...], most: int) -> list[str]:
    """Each exception's own line, then the frames of the root cause: Bukkit wraps what a plugin's listener throws."""
    heads = [0, *(number for number, line in enumerate(trace) if line.startswith("Caused by: "))]
    by_worth = dict.fromkeys([0, *reversed(heads), *range(heads[-1], len(trace)), *range(len(trace))])
    kept = set(islice(by_worth, most))
    lines: list[str] = []
    for is_kept, run in groupby(range(len(trace)), kept.__contains__):
        part = [trace[number] for number in run]
        lines += part if is_kept else [f"... {len(part)} more"]
    return lines


@dataclass(frozen=True)
class ServerPluginSnapshot:
    """A plugin as the server listed it when read."""

    name: str
    version: str
    is_enabled: bool
    description: str = ""
    authors: tuple[str, ...] = ()


@dataclass(frozen=True)
class CommandResult:
    """Whether the server dispatched a console command, and the plain lines that it sent back. True if it did."""

    success: bool
    output: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return self.success

    @property
    def message(self) -> str:
        """The lines of `output`, joined by newlines."""
        return "\n".join(self.output)


def warn_if_misspelt_plugin(plugins: Iterable[ServerPluginSnapshot], name: str) -> None:
    warn_if_near_miss(name, [plugin.name for plugin in plugins], "plugin")


def find_plugin(plugins: Iterable[ServerPluginSnapshot], name: str) -> ServerPluginSnapshot | None:
    """The plugin with exactly that name."""
    return next((plugin for plugin in plugins if plugin.name == name), None)
