"""JUnit XML, as Jenkins, GitLab and GitHub's actions read it."""

import os
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from ...values.terminal import printable
from ..records import Record, Run, Status

_ELEMENTS = {
    Status.FAILED: "failure",
    Status.UNEXPECTED_SUCCESS: "failure",
    Status.ERROR: "error",
    Status.INTERRUPTED: "error",
    Status.SKIPPED: "skipped",
}


def render(run: Run) -> bytes:
    return _serialize(_suites(run))


def render_for_xunit(run: Run) -> bytes:
    """The same, without what Jenkins' xUnit plugin refuses, since its schema junit-10.xsd lacks it."""
    root = _suites(run)
    del root.attrib["skipped"]
    for case in list(root.iter("testcase")):
        del case.attrib["file"]
        case[:] = [child for child in case if child.tag != "properties"]
    return _serialize(root)


def _serialize(root: Element) -> bytes:
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


def _suites(run: Run) -> Element:
    suites = defaultdict(list)
    for record in run.records:
        suites[record.suite].append(record)
    root = Element("testsuites", _totals(run.records), name="lightkeeper", time=f"{run.seconds:.3f}")
    for name, records in suites.items():
        started = datetime.fromtimestamp(records[0].started, UTC).isoformat(timespec="seconds")
        seconds = sum(record.seconds for record in records)
        suite = SubElement(root, "testsuite", _totals(records), name=name, time=f"{seconds:.3f}", timestamp=started)
        suite.extend([_case(record) for record in records])
    return root


def _totals(records: Sequence[Record]) -> dict[str, str]:
    counts = Counter(_ELEMENTS.get(record.status) for record in records)
    totals = {
        "tests": len(records),
        "failures": counts["failure"],
        "errors": counts["error"],
        "skipped": counts["skipped"],
    }
    return {name: str(count) for name, count in totals.items()}


def _case(record: Record) -> Element:
    name = record.name.removeprefix(f"{record.suite}.")
    case = Element("testcase", name=name, classname=record.suite, file=record.file, time=f"{record.seconds:.3f}")
    properties = [("tag", tag) for tag in sorted(record.tags)]
    if record.status is Status.EXPECTED_FAILURE:
        properties.append(("status", record.status.value))
    if record.rerun:
        properties.append(("rerun", record.rerun))
    if properties:
        SubElement(case, "properties").extend([Element("property", name=key, value=value) for key, value in properties])
    if tag := _ELEMENTS.get(record.status):
        SubElement(case, tag, message=record.message.partition("\n")[0]).text = record.trace
    attachments = (f"[[ATTACHMENT|{printable(path)}]]" for path in _attachment_paths(record.attachments))
    stdout = "\n".join([*record.stdout.splitlines(), *record.console, *attachments])
    for tag, text in (("system-out", stdout), ("system-err", record.stderr)):
        if text:
            SubElement(case, tag).text = text
    return case


def _attachment_paths(files: Sequence[Path]) -> list[str]:
    """Absolute paths, as Jenkins reads them. GitLab wants them relative to its checkout, and links only the first."""
    checkout = os.environ.get("CI_PROJECT_DIR")
    root = Path(checkout).resolve() if checkout else None
    ordered = sorted(files, key=lambda file: file.suffix != ".html")
    return [file.relative_to(root).as_posix() if root and file.is_relative_to(root) else str(file) for file in ordered]
