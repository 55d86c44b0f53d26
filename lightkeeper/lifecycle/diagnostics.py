"""The folder of evidence that a test leaves."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ..handles.session import Session

ALL_LINES = 10_000


def create_folder(root: Path, owner: str, name: str) -> Path:
    """Make `root/Class/test-time`. Raises OSError."""
    folder = root / _safe(owner) / f"{_safe(name)}-{datetime.now():%Y-%m-%dT%H-%M-%S.%f}"
    folder.mkdir(parents=True)
    return folder


def write(folder: Path, outcome: str, session: Session | None) -> None:
    """Fill the folder. This never fails a test: a section that cannot be read holds the reason instead."""
    sections: dict[str, Callable[[Session], Iterable[str]]] = {
        "server-errors.txt": _errors,
        "server-output.log": lambda session: session.gateway.server.output(),
        "timeline.txt": _timeline,
    }
    _save(folder / "outcome.txt", [outcome])
    for name, read in sections.items():
        try:
            lines = list(read(session)) if session else ["This test used no server."]
        except Exception as error:
            lines = [f"This could not be read: {error!r}"]
        _save(folder / name, lines)


def _errors(session: Session) -> Iterable[str]:
    return (entry.to_display_string(ALL_LINES) for entry in session.server.errors.captured())


def _timeline(session: Session) -> Iterable[str]:
    for entry in session.gateway.take_received():
        yield f"{datetime.fromtimestamp(entry.time).time().isoformat('milliseconds')} {entry.bot}: {entry.text}"


def _save(file: Path, lines: list[str]) -> None:
    with suppress(OSError):
        file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", errors="backslashreplace")


def _safe(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9._-]|^\.", "_", name)[:100]
