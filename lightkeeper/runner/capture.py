"""Holding back what a test prints, until it is known whether the test failed."""

import atexit
import io
import os
import sys
import tempfile
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any, BinaryIO, cast


def _new_stream() -> io.TextIOWrapper:
    """A real file, so that it has a `buffer` and a child process can write to it, as with a terminal."""
    file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
    stream = io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="", write_through=True)
    atexit.register(stream.close)
    return stream


def _drain(stream: io.TextIOWrapper) -> str:
    file = cast(BinaryIO, stream.buffer)
    file.seek(0)
    written = file.read()
    file.seek(0)
    file.truncate()
    return written.decode(errors="backslashreplace")


class Capture:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        # The same two throughout, because a logging handler keeps the stream that it first saw.
        self._streams = _new_stream(), _new_stream()
        self._redirects = ExitStack()

    def start(self) -> None:
        if self._enabled:
            self._redirects.enter_context(redirect_stdout(self._streams[0]))
            self._redirects.enter_context(redirect_stderr(self._streams[1]))
            self._redirects.callback(setattr, sys, "breakpointhook", sys.breakpointhook)
            sys.breakpointhook = self._break

    def take(self) -> tuple[str, str]:
        """What went to stdout and to stderr since the last call."""
        stdout, stderr = map(_drain, self._streams)
        return stdout, stderr

    def stop(self) -> None:
        self._redirects.close()

    def _break(self, *arguments: Any, **options: Any) -> Any:
        """Give the terminal back first, or the debugger would wait behind an unseen prompt."""
        import pdb

        self.stop()
        if sys.breakpointhook is sys.__breakpointhook__ and "PYTHONBREAKPOINT" not in os.environ:
            return pdb.Pdb().set_trace(sys._getframe(1))  # The default hook would stop in this frame.
        return sys.breakpointhook(*arguments, **options)
