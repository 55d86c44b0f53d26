"""What a server reports about itself."""

from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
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

    @property
    def fails_test(self) -> bool:
        """An error does, and so does a warning with a stack trace: that is how Bukkit logs a task's exception."""
        return self.severity is Severity.ERROR or bool(self.stack_trace)


@dataclass(frozen=True)
class ServerPluginSnapshot:
    name: str
    version: str
    is_enabled: bool
    description: str = ""
    authors: tuple[str, ...] = ()


@dataclass(frozen=True)
class CommandResult:
    """Whether the server dispatched a console command, and the plain lines that it sent back."""

    success: bool
    output: tuple[str, ...] = ()

    @property
    def message(self) -> str:
        return "\n".join(self.output)
