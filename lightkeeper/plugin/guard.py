"""Checks that plugin code uses the right thread and declared features, and reports its exceptions to the host."""

import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NoReturn, TypeVar

from lightkeeper.plugin import callbacks
from lightkeeper.plugin.host import Host, has_feature
from lightkeeper.plugin.port import Feature, WrongThreadError
from lightkeeper.values.errors import UnsupportedError

T = TypeVar("T")

_CALLERS_SHOWN = 6
_provoking = ContextVar("provoking", default=False)


@contextmanager
def provoking_refusals() -> Iterator[None]:
    """Within this block and on this thread, a refusal is only raised, not reported. For conformance checks."""
    token = _provoking.set(True)
    try:
        yield
    finally:
        _provoking.reset(token)


class Guard:
    """Refusals are reported to the host as well as raised, so that an `except Exception` cannot hide one."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def check_thread(self, call: str) -> None:
        """Refuse `call` unless the caller may change the server."""
        if not self._host.is_main_thread():
            thread = threading.current_thread().name
            advice = "Move the call into platform.schedule(), or into the `then` of platform.run_async()."
            self.refuse(WrongThreadError(f"{call}() needs the main thread, but was called on {thread!r}.\n  {advice}"))

    def check_feature(self, call: str, feature: Feature) -> None:
        """Refuse `call` unless the host declares `feature`."""
        if not has_feature(self._host, feature):
            advice = f"Ask platform.supports({feature}) before calling {call}()."
            self.refuse(UnsupportedError(self._host.name, feature.value, advice))

    def refuse(self, error: Exception) -> NoReturn:
        """Report `error`, with the place of the call, and raise it."""
        if not _provoking.get():
            error.add_note("The call came from:\n" + "".join(traceback.format_list(_callers())).rstrip())
            self.report("a refused call", error)
        raise error

    def report(self, what: str, error: BaseException) -> None:
        """Tell the host of `error`, unless it has been told."""
        if not getattr(error, "_reported", False):
            vars(error)["_reported"] = True
            self._host.report_failure(what, error)

    def attempt(self, what: str, callback: Callable[..., T], *arguments: object) -> T | None:
        """Call plugin code. If it raises, report that and return None."""
        try:
            return callbacks.call(callback, *arguments)
        except (Exception, SystemExit) as error:
            self.report(what, error)
            return None


def _callers() -> list[traceback.FrameSummary]:
    ours = ("lightkeeper.", "lightkeeper_doubles.", "unittest.", "threading")
    frames = [each for each in traceback.walk_stack(None) if not each[0].f_globals.get("__name__", "").startswith(ours)]
    return traceback.StackSummary.extract(iter(frames), limit=_CALLERS_SHOWN)[::-1]
