"""Python log records and exceptions as entries of a server's log."""

import logging
import time
from traceback import StackSummary, TracebackException

from lightkeeper.values.server import ServerErrorSnapshot, Severity


def failure_record(what: str, error: BaseException) -> logging.LogRecord:
    """What a host logs for `Host.report_failure`."""
    exc_info = (type(error), error, error.__traceback__)
    return logging.LogRecord("python", logging.ERROR, "", 0, "%s raised %s", (what, type(error).__name__), exc_info)


def trace_of(record: logging.LogRecord) -> tuple[str, ...]:
    """The lines of the record's traceback, from the plugin's own first frame on."""
    error = record.exc_info[1] if record.exc_info else None
    if error is None:
        return ()
    trace = TracebackException.from_exception(error)
    ours = __file__.removesuffix("log_entries.py")
    trace.stack = StackSummary.from_list([frame for frame in trace.stack if not frame.filename.startswith(ours)])
    return tuple("".join(trace.format()).splitlines())


def console_lines(text: str, source: str, level: str) -> list[str]:
    """Return an entry as the default server would print it."""
    return f"[{time.strftime('%H:%M:%S')} {level}] [{source}]: {text}".splitlines()


def lines_of(record: logging.LogRecord) -> list[str]:
    """Return a record and its traceback as lines of a server's console."""
    return console_lines("\n".join((record.getMessage(), *trace_of(record))), record.name, record.levelname)


def error_snapshot(record: logging.LogRecord) -> ServerErrorSnapshot | None:
    """The entry among a server's errors, or None for a record below WARNING."""
    if record.levelno < logging.WARNING:
        return None
    error = record.exc_info[1] if record.exc_info else None
    return ServerErrorSnapshot(
        Severity.ERROR if record.levelno >= logging.ERROR else Severity.WARNING,
        record.getMessage(),
        int(record.created * 1000),
        record.levelname,
        record.name,
        record.threadName or "",
        None if error is None else type(error).__name__,
        None if error is None else str(error),
        trace_of(record),
        _exception_type=None if error is None else type(error),
    )
