"""The run as it happens, in gtest's layout."""

import os
import textwrap
from typing import TextIO

from ..values.arguments import counted
from .records import FAILURES, PASSES, Record, Run, Status

_GREEN, _YELLOW, _RED, _CYAN = 32, 33, 31, 36
_RULE = "[==========]"
_FAILED = "[  FAILED  ]"
_SKIPPED = "[  SKIPPED ]"
_STOPPED = "[  STOPPED ]"
_LABELS = {
    Status.PASSED: ("[       OK ]", _GREEN),
    Status.EXPECTED_FAILURE: ("[    XFAIL ]", _GREEN),
    Status.SKIPPED: (_SKIPPED, _YELLOW),
    Status.INTERRUPTED: (_STOPPED, _YELLOW),
    **dict.fromkeys(FAILURES, (_FAILED, _RED)),
}


class Console:
    def __init__(self, stream: TextIO, *, verbose: bool) -> None:
        self.verbose = verbose
        self._stream = stream
        terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._coloured = not os.environ.get("NO_COLOR") and (terminal or bool(os.environ.get("FORCE_COLOR")))

    def open(self, count: int) -> None:
        self._line(_RULE, _GREEN, f"Running {counted(count, 'test')}.")

    def begin(self, name: str) -> None:
        self._line("[ RUN      ]", _GREEN, name)

    def end(self, record: Record) -> None:
        reason = f": {record.message}" if record.status is Status.SKIPPED and record.message else ""
        self._line(*_LABELS[record.status], f"{record.name} ({record.seconds * 1000:.0f} ms){reason}")
        if record.status in FAILURES:
            self._block(record.trace)
        logs = {"stdout": record.stdout, "stderr": record.stderr, "server console": "\n".join(record.console)}
        for title, text in logs.items():
            if text:
                self._block(f"{title}:\n{textwrap.indent(text, '  ')}")
        if record.rerun:
            self._block(f"rerun: {record.rerun}")

    def close(self, run: Run) -> None:
        tally = run.tally()
        failures = [record for record in run.records if record.status in FAILURES]
        self._line(_RULE, _GREEN, f"{counted(len(run.records), 'test')} ran. ({run.seconds:.3f} s total)")
        if passed := sum(tally[status] for status in PASSES):
            expected = tally[Status.EXPECTED_FAILURE]
            among = f", with {counted(expected, 'expected failure')}" if expected else ""
            self._line("[  PASSED  ]", _GREEN, f"{counted(passed, 'test')}{among}.")
        if tally[Status.SKIPPED]:
            self._line(_SKIPPED, _YELLOW, f"{counted(tally[Status.SKIPPED], 'test')}.")
        if failures:
            self._line(_FAILED, _RED, f"{counted(len(failures), 'test')}, listed below:")
        for record in failures:
            self._line(_FAILED, _RED, record.name)

    def stopped(self, reason: str) -> None:
        self._line(_STOPPED, _YELLOW, reason)

    def refused(self, reason: str) -> None:
        """Say why a run with no failure is not a success."""
        self._line("[   NONE   ]", _RED, reason)

    def not_run(self, reason: str) -> None:
        """Say what keeps the watch from running the tests, such as a failed build."""
        headline, _, details = reason.partition("\n")
        self._line(_FAILED, _RED, headline)
        if details:
            self._block(details)

    def watching(self, text: str) -> None:
        self._line("[  WATCH   ]", _CYAN, text)

    def _line(self, label: str, colour: int, text: str) -> None:
        self._write(f"\x1b[{colour}m{label}\x1b[0m {text}" if self._coloured else f"{label} {text}")

    def _block(self, text: str) -> None:
        self._write(textwrap.indent(text.rstrip("\n"), "  "))

    def _write(self, text: str) -> None:
        self._stream.write(f"{text}\n")
        self._stream.flush()
