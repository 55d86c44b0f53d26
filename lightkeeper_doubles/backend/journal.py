"""What a fake server keeps across its restarts: its folder, its log and what its bots were shown."""

import logging
import shutil
import tempfile
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from lightkeeper.plugin.log_entries import console_lines, error_snapshot
from lightkeeper.values.errors import SettingsError
from lightkeeper.values.received import ReceivedLog, ScreenLog
from lightkeeper.values.server import ServerErrorSnapshot


class Journal:
    """Any thread may write to it."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._errors: deque[ServerErrorSnapshot] = deque()
        self.received = ReceivedLog()
        self.screens = ScreenLog()

    def append(self, lines: Sequence[str]) -> None:
        self.lines.extend(lines)

    def read_from(self, position: int | None) -> tuple[list[str], int]:
        """Return the lines from that number on, and the number after them. None stands for the end."""
        end = len(self.lines)
        return [] if position is None else self.lines[position:end], end

    def print(self, text: str, source: str = "Console", level: str = "INFO") -> None:
        self.append(console_lines(text, source, level))

    def log(self, record: logging.LogRecord, lines: Sequence[str]) -> None:
        self.append(lines)
        if error := error_snapshot(record):
            self._errors.append(error)

    def take_errors(self) -> list[ServerErrorSnapshot]:
        return [self._errors.popleft() for _ in range(len(self._errors))] if self._errors else []


def new_folder(overlays: Sequence[Path]) -> Path:
    """A temporary folder with the overlays copied into it, in order."""
    folder = Path(tempfile.mkdtemp(prefix="lightkeeper-fake-"))
    for overlay in overlays:
        try:
            shutil.copytree(overlay, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            raise SettingsError(f"cannot copy the overlay {overlay}: {error}. It must be a readable folder.") from error
    return folder
