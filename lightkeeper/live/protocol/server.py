"""The console, the plugins and the log."""

from typing import TypedDict

from . import Event, operation


class CommandOutput(TypedDict):
    success: bool
    output: list[str]


class PluginInfo(TypedDict):
    name: str
    version: str
    is_enabled: bool
    description: str
    authors: list[str]


class LostEntries(TypedDict):
    lost_failures: int
    lost_warnings: int


class LogEntry(TypedDict):
    """The server logged something whose `severity` is `warning` or `error`.

    If a plugin's task logged or threw it, `scheduled_micros` is when that was scheduled, since the epoch.
    """

    severity: str
    message: str
    timestamp_millis: int
    level_name: str
    logger_name: str
    thread_name: str
    throwable_class: str | None
    throwable_message: str | None
    stack_trace: list[str]
    scheduled_micros: int | None


LOG = Event("log", LogEntry)


@operation("server.command")
def run_command(*, command: str) -> CommandOutput:
    """Run a command as the console."""


@operation("server.plugins")
def plugins() -> list[PluginInfo]:
    """The Java plugins."""


@operation("server.stop")
def stop() -> None:
    """Save and exit. No reply is awaited."""


@operation("errors.flush")
def flush_errors() -> LostEntries:
    """Count the `log` events left out since the last flush: those past 1,000 warnings, or 20,000 failures.

    After 1,000 failures, an exact repeat of one is left out and not counted.
    """


@operation("errors.pending_tasks")
def has_pending_tasks() -> bool:
    """Whether a task that a plugin has scheduled since the boot has yet to run for the first time."""
