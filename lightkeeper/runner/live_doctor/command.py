"""Runs the checks, prints their table as it grows, and writes the report."""

from collections.abc import Callable
from pathlib import Path

from ...settings import load
from ...values.errors import SettingsError
from . import report
from .run import LiveRun, Row
from .table import line

_SHOWN_LINES = 12


def examine(findings: str, show: Callable[[str], object]) -> tuple[list[Row], Path]:
    """Every row, and the report, which begins with the `findings` of the checks that need no server."""
    try:
        settings = load()
    except SettingsError:
        return [], report.write({"Set-up": findings}, None)
    run, rows = LiveRun(settings), []
    for row in run.rows():
        rows.append(row)
        if row.status != "not run":
            show(line(row.status, row.check, _shown(row)))
    if left := [row for row in rows if row.status == "not run"]:
        show(line("not run", "the rest", left[0].detail))
    sections = {"Set-up": findings, "Checks": "\n".join(line(row.status, row.check, row.detail) for row in rows)}
    sections |= {f"Failure of {row.check}": row.trace for row in rows}
    return rows, report.write(sections | {"The server's console": "\n".join(run.console)}, settings)


def _shown(row: Row) -> str:
    """The start of a long detail. That of a failed boot is whole, since a build or a server gives its reason last."""
    lines = row.detail.splitlines()
    if row.check == "boot" or len(lines) <= _SHOWN_LINES:
        return row.detail
    return "\n".join([*lines[:_SHOWN_LINES], "… the rest is in the report"])
