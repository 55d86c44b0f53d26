"""Strict doubles for Python plugin code. A double records or refuses; it never just agrees with the code."""

from typing import TYPE_CHECKING

from lightkeeper.values.lazy import lazy_exports

from . import conformance

if TYPE_CHECKING:
    from .commands import CommandHarness, Commands, CommandShapeErrors
    from .economies import Economies
    from .errors import UnconfiguredError
    from .event_buses import EventBuses, FailingExceptionHandler, RecordingAudience, RecordingExceptionHandler
    from .fake_platform import FakePlatform
    from .locales import Locales
    from .logs import Logs
    from .platforms import Platforms
    from .player_data_world import PlayerDataWorld, Storages
    from .plugins import Plugins
    from .recording import ActionBarSend, DispatchedCommand
    from .senders import FakeConsole, FakePlayer, Senders
    from .spies import Spy, Stub, spy, stub
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            ".commands": "CommandHarness Commands CommandShapeErrors",
            ".economies": "Economies",
            ".errors": "UnconfiguredError",
            ".event_buses": "EventBuses FailingExceptionHandler RecordingAudience RecordingExceptionHandler",
            ".fake_platform": "FakePlatform",
            ".locales": "Locales",
            ".logs": "Logs",
            ".platforms": "Platforms",
            ".player_data_world": "PlayerDataWorld Storages",
            ".plugins": "Plugins",
            ".recording": "ActionBarSend DispatchedCommand",
            ".senders": "FakeConsole FakePlayer Senders",
            ".spies": "Spy Stub spy stub",
        },
    )

__all__ = [
    "ActionBarSend",
    "CommandHarness",
    "CommandShapeErrors",
    "Commands",
    "DispatchedCommand",
    "Economies",
    "EventBuses",
    "FailingExceptionHandler",
    "FakeConsole",
    "FakePlatform",
    "FakePlayer",
    "Locales",
    "Logs",
    "Platforms",
    "PlayerDataWorld",
    "Plugins",
    "RecordingAudience",
    "RecordingExceptionHandler",
    "Senders",
    "Spy",
    "Storages",
    "Stub",
    "UnconfiguredError",
    "conformance",
    "spy",
    "stub",
]
