"""MCDReforged's log during one test. It goes to the server's output, and its errors to the test."""

import logging
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from ..gateway.console import ConsolePort
from ..plugin.log_entries import error_snapshot, failure_record, trace_of
from ..values.chat import plain_text
from ..values.server import ServerErrorSnapshot
from ..values.suspicion import warn
from ..values.terminal import without_escapes
from .load_failure import drop_framework_frames, is_about_bad_metadata, load_failure
from .threads import is_abandoned, own_work


class McdrLog:
    """Any thread may add to it."""

    def __init__(self, console: ConsolePort, errors: deque[ServerErrorSnapshot]) -> None:
        self.least_level = logging.NOTSET
        self._console = console
        self._errors = errors
        self._exceptions: list[BaseException] = []
        self._load_problems: list[logging.LogRecord] | None = None
        self._collected: list[str] | None = None

    def add(self, record: logging.LogRecord) -> None:
        if record.levelno < self.least_level or is_abandoned():
            return
        if error := record.exc_info and record.exc_info[1]:
            if any(error is each for each in self._exceptions):  # A coroutine's exception comes by two ways.
                return
            self._exceptions.append(error)
            drop_framework_frames(error)
        plugin_id = getattr(record, "plugin_id", None)
        record.name = plugin_id or "MCDR"
        record.msg, record.args = plain_text(without_escapes(record.getMessage())), None
        prefix = f"[MCDR] [{time.strftime('%H:%M:%S')}] [{record.threadName}/{record.levelname}]"
        prefix += f" [{plugin_id}]: " if plugin_id else ": "
        with own_work():
            self._console.append([prefix + line for line in (*record.msg.splitlines(), *trace_of(record))])
        if self._collected is not None:
            self._collected += record.msg.splitlines()
        is_problem = record.levelno >= logging.ERROR or is_about_bad_metadata(record)
        if self._load_problems is not None and is_problem and not plugin_id:
            self._load_problems.append(record)
        elif entry := error_snapshot(record):
            self._errors.append(entry)

    def add_message(self, message: str, level: int = logging.ERROR) -> None:
        self.add(logging.LogRecord("MCDR", level, "", 0, message, None, None))

    def add_exception(self, what: str, error: BaseException) -> None:
        self.add(failure_record(what, error))

    @contextmanager
    def collecting(self) -> Iterator[list[str]]:
        """Give the lines that are logged within the block, which is how MCDReforged answers its console."""
        self._collected = []
        try:
            yield self._collected
        finally:
            self._collected = None

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Raise for the errors that MCDReforged itself logs within the block, and warn of bad metadata."""
        problems: list[logging.LogRecord] = []
        self._load_problems = problems
        try:
            yield
        finally:
            self._load_problems = None
        if any(record.levelno >= logging.ERROR for record in problems):
            raise load_failure(problems)
        for record in problems:
            warn(f"MCDReforged says: {record.getMessage()}. Correct the plugin's metadata.")
