"""What the server prints. It goes to a file, so that no line waits in a pipe and none is late for a test."""

import os
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from ..values.terminal import without_escapes

MAX_LINES = 10_000
MAX_LINE_BYTES = 10_000
_TAIL = 40
_APPEND_ONLY = 0x120114  # Windows' FILE_GENERIC_WRITE without FILE_WRITE_DATA.


def open_for_append(file: Path) -> BinaryIO:
    """Open `file` so that each write goes to its end, whichever process makes it."""
    if sys.platform == "win32":
        import _winapi
        import msvcrt

        # Mode "a" is the C runtime's doing there, so a child would write at its own offset, over others' lines.
        with file.open("ab") as opened:
            process, handle = _winapi.GetCurrentProcess(), msvcrt.get_osfhandle(opened.fileno())
            appending = _winapi.DuplicateHandle(process, handle, process, _APPEND_ONLY, False)
        return os.fdopen(msvcrt.open_osfhandle(appending, os.O_WRONLY | os.O_NOINHERIT), "wb")
    return file.open("ab")


class ConsoleFile:
    def __init__(self, file: Path) -> None:
        self.file = file
        self._lines: deque[bytes] = deque(maxlen=MAX_LINES)
        self._count = self._offset = 0
        file.touch()

    def append(self, lines: Sequence[str]) -> None:
        """Add lines of the test process's own, from any thread."""
        with open_for_append(self.file) as file:
            file.write("".join(f"{line}\n" for line in lines).encode(errors="replace"))

    def read_from(self, position: int | None) -> tuple[list[str], int]:
        """Return the whole lines from a byte offset on, and the offset after them. None stands for the end."""
        end = self.size()
        if position is None or position >= end:
            return [], end
        with self.file.open("rb") as file:
            file.seek(position)
            *lines, unfinished = file.read(end - position).split(b"\n")
        return [_text(line) for line in lines], end - len(unfinished)

    def lines(self) -> list[str]:
        """The newest lines, without colour codes. A first line counts any older ones."""
        unfinished = self._read()
        lost = self._count - len(self._lines)
        note = [f"[{lost} earlier lines are only in {self.file}]"] if lost else []
        return note + [_text(line) for line in [*self._lines, *unfinished]]

    def size(self) -> int:
        try:
            return self.file.stat().st_size
        except FileNotFoundError:
            return 0

    def since(self, offset: int, end: int | None = None) -> list[str]:
        """Every line from a byte offset on, or up to another, whole."""
        if (size := self.size() if end is None else end) <= offset:
            return []
        with self.file.open("rb") as file:
            file.seek(offset)
            return [_text(line) for line in file.read(size - offset).splitlines()]

    def tail(self) -> str:
        """The last lines, laid out to end an error message."""
        lines = self.lines()[-_TAIL:]
        return "\n  ".join(["The console ends:", *lines]) if lines else "The console is empty."

    def _cut(self, line: bytes) -> bytes:
        if (more := len(line.rstrip(b"\r\n")) - MAX_LINE_BYTES) <= 0:
            return line
        return line[:MAX_LINE_BYTES] + f" [{more} more bytes are only in {self.file}]".encode(errors="replace")

    def _read(self) -> list[bytes]:
        """Take in the new lines, and return one that has no end yet."""
        if not self.file.exists():
            return []
        with self.file.open("rb") as file:
            # A server that floods its log must not keep this reading for ever.
            end = file.seek(0, 2)
            file.seek(self._offset)
            while self._offset < end:
                line = file.readline()
                if not line.endswith(b"\n"):
                    return [self._cut(line)]
                self._offset += len(line)
                self._count += 1
                self._lines.append(self._cut(line))
        return []


def _text(line: bytes) -> str:
    return without_escapes(line.decode(errors="replace")).rstrip("\r\n")
