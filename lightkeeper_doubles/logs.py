"""The lines that a piece of code logs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def _listening() -> Iterator[list[str]]:
    lines: list[str] = []
    make_record, root = logging.getLogRecordFactory(), logging.getLogger()
    level, handlers = root.level, root.handlers

    # A handler on the root would miss a platform's logger, and any other that does not propagate.
    def noting(*args: Any, **kwargs: Any) -> logging.LogRecord:
        record = make_record(*args, **kwargs)
        lines.append(record.getMessage())
        return record

    logging.setLogRecordFactory(noting)
    root.setLevel(logging.DEBUG)
    root.handlers = [logging.NullHandler()]
    try:
        yield lines
    finally:
        logging.setLogRecordFactory(make_record)
        root.setLevel(level)
        root.handlers = handlers


class Logs:
    """Captures what any thread logs meanwhile, through a platform's logger or through `logging`."""

    @staticmethod
    def capture(code: Callable[[], object]) -> list[str]:
        """Run `code` and return its lines. If it raises, the test fails, with the lines so far and the real cause."""
        with _listening() as lines:
            try:
                code()
            except Exception as error:
                raise AssertionError(f"the code raised {error!r} after logging {lines}") from error
        return lines

    @staticmethod
    def capture_throwing(code: Callable[[], object], lines: list[str] | None = None) -> list[str]:
        """Run `code` and return the lines that it logs. An exception propagates unchanged.

        The lines are also added to `lines`, so that a test can read them after an exception.
        """
        kept = [] if lines is None else lines
        with _listening() as heard:
            try:
                code()
            finally:
                kept.extend(heard)
        return kept
