"""Telling the user's code from ours, in a stack or a traceback."""

import sys
from types import FrameType, TracebackType
from typing import NamedTuple

_NOT_THE_USERS = sys.stdlib_module_names | {"lightkeeper", "lightkeeper_doubles", "_pytest", "pluggy", "hypothesis"}


class SourceLine(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        return f"{self.file}:{self.number}"


def is_users(frame: FrameType) -> bool:
    """False for a frame of LightKeeper, a test runner or the standard library."""
    return frame.f_globals.get("__name__", "").partition(".")[0] not in _NOT_THE_USERS


def users_line(ours: int = 0) -> SourceLine | None:
    """The innermost line of the user's code on this thread. `ours` frames above the caller's are known not to be it."""
    frame: FrameType | None = sys._getframe(1 + ours).f_back
    while frame and not is_users(frame):
        frame = frame.f_back
    return SourceLine(frame.f_code.co_filename, frame.f_lineno) if frame else None


def end_at_users_line(error: BaseException) -> None:
    """Drop the frames that follow the user's last one from the traceback of `error`."""
    last: TracebackType | None = None
    trace = error.__traceback__
    while trace:
        last = trace if is_users(trace.tb_frame) else last
        trace = trace.tb_next
    if last:
        last.tb_next = None
    else:
        error.__traceback__ = None
