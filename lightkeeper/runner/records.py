"""What came of a run. All text in here is printable."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Status(StrEnum):
    PASSED = "passed"
    EXPECTED_FAILURE = "expected failure"
    SKIPPED = "skipped"
    FAILED = "failed"
    UNEXPECTED_SUCCESS = "unexpected success"
    ERROR = "error"
    INTERRUPTED = "interrupted"


PASSES = frozenset({Status.PASSED, Status.EXPECTED_FAILURE})
FAILURES = frozenset({Status.FAILED, Status.UNEXPECTED_SUCCESS, Status.ERROR})


class Step(NamedTuple):
    """A subtest."""

    name: str
    status: Status


@dataclass(frozen=True, kw_only=True)
class Record:
    """A test, or a class or module fixture that failed or skipped. `started` is in seconds since the epoch."""

    name: str
    suite: str
    file: str
    status: Status
    started: float
    seconds: float
    tags: frozenset[str] = frozenset()
    message: str = ""
    trace: str = ""
    steps: tuple[Step, ...] = ()
    seed: int | None = None
    rerun: str = ""
    stdout: str = ""
    stderr: str = ""
    console: tuple[str, ...] = ()
    attachments: tuple[Path, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Run:
    """`not_run` counts the selected tests that never began."""

    records: tuple[Record, ...]
    started: float
    seconds: float
    not_run: int
    interrupted: bool

    def tally(self) -> Counter[Status]:
        return Counter(record.status for record in self.records)
