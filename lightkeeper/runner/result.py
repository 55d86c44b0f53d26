"""unittest's callbacks, gathered into one record for each test."""

import re
import sys
import time
import traceback
import unittest
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..case import LightkeeperTestCase
from ..lifecycle import seeds
from ..lifecycle.run import TestReport
from ..values.terminal import printable
from .capture import Capture
from .catalog import Entry, catalog
from .console import Console
from .records import FAILURES, Record, Status, Step
from .rerun import Rerun

_FIXTURE = re.compile(r"(\w+) \((.+)\)")
_CONSOLE_LINES = 100


@dataclass
class _Pending:
    """A test that has begun. Its first failure decides its status and message."""

    started: float = field(default_factory=time.time)
    clock: float = field(default_factory=time.perf_counter)
    status: Status | None = None
    message: str = ""
    traces: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)

    def note(self, status: Status, message: str = "", trace: str = "") -> None:
        if self.status not in FAILURES:
            self.status, self.message = status, message
        if trace:
            self.traces.append(trace)

    def verdict(self) -> Status:
        # unittest gives none for a test in which a subtest was skipped.
        all_skipped = all(step.status is Status.SKIPPED for step in self.steps)
        return self.status or (Status.SKIPPED if all_skipped else Status.PASSED)


class Result(unittest.TestResult):
    def __init__(
        self, entries: Sequence[Entry], console: Console, capture: Capture, rerun: Rerun, seed: int | None
    ) -> None:
        super().__init__()
        self.records: list[Record] = []
        self.begun = 0
        self.stop_if: Callable[[], bool] = lambda: False
        self._entries = {id(entry.test): entry for entry in entries}
        self._console = console
        self._capture = capture
        self._rerun = rerun
        self._seed = seed
        self._pending = _Pending()
        self._report: TestReport | None = None

    def add_report(self, report: TestReport) -> None:
        self._report = report

    def _entry(self, test: unittest.TestCase) -> Entry:
        # Some libraries run copies of a test, one for each of its parameters.
        return self._entries.get(id(test)) or catalog([test])[0]

    def startTest(self, test: unittest.TestCase) -> None:
        self.begun += id(test) in self._entries
        self._console.begin(printable(self._entry(test).name))
        super().startTest(test)
        if not isinstance(test, LightkeeperTestCase):
            self._report = TestReport(seeds.choose(self._seed))
            seeds.seed_random(self._report.seed, f"{type(test).__qualname__}.{test._testMethodName}")

    def stopTest(self, test: unittest.TestCase) -> None:
        if isinstance(sys.exception(), KeyboardInterrupt):
            self._pending.note(Status.INTERRUPTED, "the run was interrupted during this test")
        entry = self._entry(test)
        self._record(entry.name, entry.suite, entry.file, entry.tags, entry.target, entry.name)
        super().stopTest(test)
        if self.stop_if():
            self.stop()

    # unittest calls these two around each test, and around each class and module fixture.

    def _setupStdout(self) -> None:
        self._pending = _Pending()
        self._report = None
        self._capture.start()

    def _restoreStdout(self) -> None:
        self._capture.stop()
        self._capture.take()

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._pending.note(Status.PASSED)

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._add_exception(test, Status.FAILED, err)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._add_exception(test, Status.ERROR, err)

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._add_exception(test, Status.EXPECTED_FAILURE, err)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        message = "it passed, but is marked as an expected failure"
        self._add(test, Status.UNEXPECTED_SUCCESS, message, message)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if hasattr(test, "_subDescription"):
            self._pending.steps.append(Step(_subtest_name(test), Status.SKIPPED))
            self._pending.message = self._pending.message or str(reason)
        else:
            self._add(test, Status.SKIPPED, str(reason))

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        name = _subtest_name(subtest)
        status = Status.PASSED
        if err:
            status = Status.FAILED if issubclass(err[0], test.failureException) else Status.ERROR
            self._add_exception(test, status, err, f"subtest {name}\n")
        self._pending.steps.append(Step(name, status))

    def _add_exception(self, test: unittest.TestCase, status: Status, err: Any, heading: str = "") -> None:
        trace = self._exc_info_to_string(err, test)  # type: ignore[attr-defined]
        summary = "".join(traceback.format_exception_only(err[1])).strip()
        self._add(test, status, heading.replace("\n", ": ") + summary, heading + trace)

    def _add(self, test: unittest.TestCase, status: Status, message: str, trace: str = "") -> None:
        self._pending.note(status, message, trace)
        if status in FAILURES and self.failfast:
            self.stop()
        if not isinstance(test, unittest.TestCase):
            self._record_fixture(test.id())

    def _record_fixture(self, description: str) -> None:
        """unittest describes one as `setUpClass (module.Class)`, and neither starts nor stops it."""
        match = _FIXTURE.fullmatch(description)
        hook, owner = match.groups() if match else ("fixture", description)
        module = sys.modules.get(owner)
        members = (
            each
            for each in self._entries.values()
            if each.suite == owner or (module and type(each.test).__module__ == owner)
        )
        file = next((each.file for each in members), "")
        self._record(f"{owner}.{hook}", owner, file, frozenset(), None, owner)
        self._pending = _Pending()

    def _record(self, name: str, suite: str, file: str, tags: frozenset[str], target: str | None, scope: str) -> None:
        pending, report = self._pending, self._report
        status = pending.verdict()
        seed = report.seed if report else self._seed
        failed = status in FAILURES
        with_logs = failed or status is Status.INTERRUPTED or self._console.verbose
        stdout, stderr = self._capture.take() if with_logs else ("", "")
        record = Record(
            name=printable(name),
            suite=printable(suite),
            file=printable(file),
            status=status,
            started=pending.started,
            seconds=time.perf_counter() - pending.clock,
            tags=tags,
            message=printable(pending.message) if status is not Status.PASSED else "",
            trace=printable("\n".join(pending.traces)),
            steps=tuple(pending.steps),
            seed=seed,
            rerun=printable(self._rerun.command(target, scope, seed)) if failed else "",
            stdout=printable(stdout),
            stderr=printable(stderr),
            console=tuple(map(printable, report.console[-_CONSOLE_LINES:])) if report and with_logs else (),
            attachments=tuple(sorted(report.folder.glob("*"))) if report and report.folder else (),
        )
        self.records.append(record)
        self._console.end(record)


def _subtest_name(subtest: Any) -> str:
    return printable(subtest._subDescription())
