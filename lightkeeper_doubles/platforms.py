"""Builders of fake platforms."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

from lightkeeper.plugin.port import Feature
from lightkeeper.values.errors import InvalidArgumentError

from .fake_platform import FakePlatform
from .plugins import FakePlugin
from .recording import PlatformSetup
from .senders import FakePlayer


class PlatformBuilder:
    """Tells a double about its server. Each call changes this builder and returns it."""

    def __init__(self, setup: PlatformSetup) -> None:
        self._setup = setup

    def platform_provider_id(self, name: str) -> Self:
        """Set the platform's `name`, in place of "fake"."""
        return self._with(name=name)

    def online_players(self, players: Iterable[FakePlayer]) -> Self:
        """Set who is online at the start. Plugin code gets wrappers of these players, never the objects themselves.

        This allows `online_players` and `player`, as a `join` does too.
        """
        given = tuple(players)
        if not all(isinstance(player, FakePlayer) for player in given):
            raise InvalidArgumentError(f"expected a list of Senders.player(name), not {players!r}")
        return self._with(players=given)

    def plugins_loaded(self, *names: str) -> Self:
        """Make `is_plugin_loaded` true for these names, and false for all others."""
        return self._with(plugins=frozenset(names).union(self._setup.plugins or ()))

    def papi_present(self, present: bool) -> Self:
        """Set the answer to `is_plugin_loaded("PlaceholderAPI")`."""
        return self._with(papi=present)

    def supporting(self, feature: Feature, supported: bool = True) -> Self:
        """Declare that the server has, or lacks, a feature. With BLOCKS it has one flat world, named "world"."""
        return self._with(features={**self._setup.features, feature: supported})

    def action_bar_supported(self, supported: bool) -> Self:
        """Declare whether the server has action bars. One that the plugin sends is recorded either way.

        With False, sending one is refused.
        """
        return self.supporting(Feature.ACTION_BARS, supported)

    def main_thread_inline(self) -> Self:
        """Run a task with no delay at once, as the main thread. No server does, so such a double does not conform."""
        return self._with(inline=True)

    def capturing_commands(self) -> Self:
        """Record the commands that plugin code runs. One that the plugin has registered also runs, on the next tick.

        This allows `run_console_command` and `run_player_command`.
        """
        return self._with(commands=True)

    def console_reply(self, command: str, *lines: str) -> Self:
        """Answer `query_console(command)` with these lines. This also declares `Feature.CONSOLE`."""
        return self._with(replies={**self._setup.replies, command.strip().removeprefix("/"): lines})

    def recording_shutdowns(self) -> Self:
        """Allow `platform.shutdown()`, and record each reason in `shutdown_reasons`."""
        return self._with(shutdowns=True)

    def data_folder(self, path: str | PathLike[str]) -> Self:
        """Set the plugin's data folder."""
        return self._with(folder=Path(path))

    def plugin_extractor(self, plugin: FakePlugin) -> Self:
        """Let a fake from `Plugins` name the plugin and its folder, and answer `identify`."""
        return self._with(extractor=plugin)

    def build(self) -> FakePlatform:
        """A new platform. Nothing checks it for swallowed failures unless you call `verify` or `close`."""
        return FakePlatform(self._setup)

    def install(self) -> FakePlatform:
        """A new platform that is closed, and so verified, at the end of a `with` block or else of the running test."""
        return self.build().install()

    def _with(self, **told: Any) -> Self:
        self._setup = replace(self._setup, **told)
        return self


class Platforms:
    """The entry point for building a `FakePlatform`."""

    @staticmethod
    def strict() -> PlatformBuilder:
        """A double that raises UnconfiguredError rather than make up an answer."""
        return PlatformBuilder(PlatformSetup(strict=True))

    @staticmethod
    def lenient() -> PlatformBuilder:
        """A double that, unless told otherwise, is an empty server with every feature. It still records."""
        return PlatformBuilder(PlatformSetup(strict=False))

    @staticmethod
    def conforming() -> FakePlatform:
        """A strict double that has been told everything: nobody online, no other plugin, every feature."""
        builder = PlatformBuilder(PlatformSetup(strict=True, complete=True))
        for feature in Feature:
            builder.supporting(feature)
        return builder.online_players([]).plugins_loaded().capturing_commands().recording_shutdowns().build()
