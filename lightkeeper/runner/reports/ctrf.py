"""Common Test Report Format."""

import json
from collections import Counter
from datetime import UTC, datetime

from ..records import FAILURES, PASSES, Record, Run, Status

_STATUSES = {
    **dict.fromkeys(PASSES, "passed"),
    **dict.fromkeys(FAILURES, "failed"),
    Status.SKIPPED: "skipped",
    Status.INTERRUPTED: "other",
}


def render(run: Run) -> bytes:
    counts = Counter(_STATUSES[record.status] for record in run.records)
    summary = {
        "tests": len(run.records),
        **{status: counts[status] for status in ("passed", "failed", "skipped", "pending", "other")},
        "start": _millis(run.started),
        "stop": _millis(run.started + run.seconds),
        "extra": {"notRun": run.not_run, "interrupted": run.interrupted},
    }
    report = {
        "reportFormat": "CTRF",
        "specVersion": "0.0.0",
        "generatedBy": "lightkeeper",
        "timestamp": datetime.now(UTC).isoformat(),
        "results": {"tool": {"name": "lightkeeper"}, "summary": summary, "tests": list(map(_test, run.records))},
    }
    return json.dumps(report).encode() + b"\n"


def _test(record: Record) -> dict[str, object]:
    # The seed is text, because a reader in JavaScript would round a large number.
    extra = {"seed": "" if record.seed is None else str(record.seed), "rerun": record.rerun, "console": record.console}
    details = {
        "filePath": record.file,
        "tags": sorted(record.tags),
        "message": record.message,
        "trace": record.trace,
        "stdout": record.stdout.splitlines(),
        "stderr": record.stderr.splitlines(),
        "steps": [{"name": step.name, "status": _STATUSES[step.status]} for step in record.steps],
        "attachments": [
            {"name": file.name, "contentType": "text/plain", "path": str(file)} for file in record.attachments
        ],
        "extra": {key: value for key, value in extra.items() if value},
    }
    return {
        "name": record.name,
        "suite": [record.suite],
        "status": _STATUSES[record.status],
        "rawStatus": record.status.value,
        "duration": _millis(record.seconds),
        "start": _millis(record.started),
        "stop": _millis(record.started + record.seconds),
        **{key: value for key, value in details.items() if value},
    }


def _millis(seconds: float) -> int:
    return round(seconds * 1000)
