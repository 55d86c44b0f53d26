"""Holding back what a test prints, until it is known whether the test failed."""

import io
import os
import sys
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from typing import Any


class Capture:
    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        # The same two throughout, because a logging handler keeps the stream that it first saw.
        self._streams = io.StringIO(), io.StringIO()
        self._redirects = ExitStack()

    def start(self) -> None:
        if self._enabled:
            self._redirects.enter_context(redirect_stdout(self._streams[0]))
            self._redirects.enter_context(redirect_stderr(self._streams[1]))
            self._redirects.callback(setattr, sys, "breakpointhook", sys.breakpointhook)
            sys.breakpointhook = self._break

    def take(self) -> tuple[str, str]:
        """What went to stdout and to stderr since the last call."""
        stdout, stderr = (stream.getvalue() for stream in self._streams)
        for stream in self._streams:
            stream.seek(0)
            stream.truncate()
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
