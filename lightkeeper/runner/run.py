"""`lightkeeper test`: select, run, report."""

import argparse
import os
import signal
import sys
import time
import traceback
import unittest
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from pathlib import Path

from ..lifecycle import end_of_run
from ..lifecycle.run import current_run
from ..values import interrupt
from ..values.arguments import counted
from ..values.terminal import printable
from .capture import Capture
from .catalog import Entry, catalog
from .console import Console
from .loading import UsageError, is_stand_in, load
from .records import FAILURES, PASSES, Run
from .reports import writer_for
from .rerun import Rerun
from .result import Result
from .selection import Selection

DEFAULT_PATTERN = "test*.py"


class Exit(IntEnum):
    """2 is argparse's, for a usage error. 5 is what unittest and pytest give when nothing ran."""

    PASSED = 0
    FAILED = 1
    NOTHING_RAN = 5
    INTERRUPTED = 130


def run_tests(options: argparse.Namespace) -> Exit:
    console = Console(sys.stdout, verbose=options.verbose)
    with environment(overrides(options)), ExitStack() as closing:
        found = catalog(load(options.targets, options.pattern))
        entries = selection(options).apply(found)
        if options.list:
            return _list(entries, len(found), options)
        write_reports(options.output, None)
        report_coverage = _begin_coverage(entries) if options.coverage else lambda: True
        closing.callback(current_run().close)
        run = run_entries(entries, console, capture_for(options), options)
        # Before the servers stop: that can take long, and a second Ctrl-C must not cost the report.
        try:
            write_reports(options.output, run)
        finally:
            closing.close()
            console.close(run)
        status = judge(run, console, len(found), options)
        covered = run.interrupted or report_coverage()
        return Exit.FAILED if status is Exit.PASSED and not covered else status


def _begin_coverage(entries: Sequence[Entry]) -> Callable[[], bool]:
    from . import coverage  # It imports provisioning, which an offline run has no need of.

    return coverage.begin(entries)


def overrides(options: argparse.Namespace) -> dict[str, str]:
    switches = {"LIGHTKEEPER_DEBUG": options.debug, "LIGHTKEEPER_COVERAGE": options.coverage}
    seed = {} if options.seed is None else {"LIGHTKEEPER_SEED": str(options.seed)}
    return {name: "true" for name, on in switches.items() if on} | seed | dict(options.server or {})


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    """Set environment variables, and so override settings, for the block."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            os.environ.pop(name, None)
        os.environ.update(before)


def selection(options: argparse.Namespace) -> Selection:
    return Selection(
        files=options.file,
        no_files=options.no_file,
        filters=options.filter,
        no_filters=options.no_filter,
        tags=options.tag,
        no_tags=options.no_tag,
        shard=options.shard,
    )


def _list(entries: Sequence[Entry], found: int, options: argparse.Namespace) -> Exit:
    """Names go to stdout, one a line, and all else to stderr."""
    tests = [entry for entry in entries if not is_stand_in(entry.test)]
    for entry in tests:
        tags = "".join(f" #{tag}" for tag in sorted(entry.tags)) if options.verbose else ""
        print(printable(entry.name + tags))
    loading = unittest.TestResult()
    unittest.TestSuite(entry.test for entry in entries if is_stand_in(entry.test)).run(loading)
    for _, trace in loading.errors + loading.failures:
        print(printable(trace), file=sys.stderr)
    if not loading.wasSuccessful():
        return Exit.FAILED
    if not tests:
        print(_why_none(found, options), file=sys.stderr)
    return Exit.PASSED if tests else Exit.NOTHING_RAN


def write_reports(reports: Sequence[Path], run: Run | None) -> None:
    """With no `run`, empty them: that shows early if one cannot be written, and leaves nothing of the last run."""
    for report in reports:
        content = writer_for(report)(run) if run else b""
        try:
            report.parent.mkdir(parents=True, exist_ok=True)
            report.write_bytes(content)
        except OSError as error:
            raise UsageError(f"the report {report} cannot be written: {error.strerror}.") from None


def capture_for(options: argparse.Namespace) -> Capture:
    return Capture(enabled=not (options.verbose or options.debug))


def run_entries(
    entries: Sequence[Entry],
    console: Console,
    capture: Capture,
    options: argparse.Namespace,
    *,
    stop_if: Callable[[], bool] = lambda: False,
    keep_servers: bool = False,
) -> Run:
    """`stop_if` is asked after each test."""
    result = Result(entries, console, capture, _rerun(options), options.seed)
    result.stop_if = stop_if
    result.failfast = not options.keep_going
    started, clock = time.time(), time.perf_counter()
    interrupted = False
    console.open(len(entries))
    with ExitStack() as running:
        running.enter_context(current_run().listening(result.add_report))
        running.enter_context(warnings.catch_warnings(action=None if sys.warnoptions else "default"))
        # A CI system cancels a job with SIGTERM.
        running.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, signal.default_int_handler))
        running.callback(capture.stop)
        try:
            unittest.TestSuite(entry.test for entry in entries).run(result)
            end_of_run.conclude(result, keep_servers=keep_servers)
        except BaseException as error:  # unittest also lets a class fixture's sys.exit() through.
            interrupted = True
            if isinstance(error, KeyboardInterrupt):
                interrupt.record(error)
            else:
                traceback.print_exception(error, file=current_run().terminal)
    return Run(
        records=tuple(result.records),
        started=started,
        seconds=time.perf_counter() - clock,
        not_run=len(entries) - result.begun,
        interrupted=interrupted,
    )


def _rerun(options: argparse.Namespace) -> Rerun:
    pattern = [] if options.pattern == DEFAULT_PATTERN else ["--pattern", options.pattern]
    server = options.server or {}
    name = server.get("LIGHTKEEPER_JAR") or ":".join(server.values())
    return Rerun(search=[*options.targets, *pattern], options=["--server", name] if name else [])


def judge(run: Run, console: Console, found: int, options: argparse.Namespace) -> Exit:
    statuses = run.tally().keys()
    left = f"{counted(run.not_run, 'test')} did not run"
    if run.interrupted:
        console.stopped(f"Interrupted. {left}." if run.not_run else "Interrupted.")
        return Exit.INTERRUPTED
    if statuses & FAILURES:
        if run.not_run:
            console.stopped(
                f"{left}." if options.keep_going else f"{left}. To go on after a failure, add --keep-going."
            )
        return Exit.FAILED
    if statuses & PASSES:
        return Exit.PASSED
    console.refused("Every test was skipped, so nothing was checked." if statuses else _why_none(found, options))
    return Exit.NOTHING_RAN


def _why_none(found: int, options: argparse.Namespace) -> str:
    if found:
        return f"No test matched the selection, out of {found} found. To see them, run --list without it."
    where = printable(", ".join(options.targets)) or "the working directory"
    return f"No test was found in {where}. Files must match {options.pattern}, and subfolders need an __init__.py."
