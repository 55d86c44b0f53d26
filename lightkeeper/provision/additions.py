"""Telling `lightkeeper test --watch` of the plugins that a test adds, which the settings do not name."""

from collections.abc import Callable, Sequence

from lightkeeper.scope import run_scope
from lightkeeper.settings import PluginEntry, Settings


class _Listeners(list[Callable[[Sequence[PluginEntry], Settings], None]]):
    pass


def listeners() -> _Listeners:
    """Each is called before the added plugins' files are read."""
    return run_scope().state(_Listeners)
