"""Plugins that exist only for a test."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from lightkeeper.plugin.bus import EventBus
from lightkeeper.plugin.hosted import not_a_plugin
from lightkeeper.plugin.players import DEFAULT_LOCALE
from lightkeeper.plugin.port import PluginInfo


@dataclass(eq=False)
class FakePlugin:
    """Gives a fake platform its plugin's name and folder, and the answers of `identify`."""

    name: str
    data_folder: Path
    language: str = DEFAULT_LOCALE
    _only: tuple[object, ...] = ()

    def identify(self, plugin: object) -> PluginInfo:
        """Return this fake's name and data folder, or raise InvalidArgumentError if it does not recognise `plugin`."""
        if self._only and plugin is not self._only[0]:
            raise not_a_plugin(plugin)
        return Plugins.fake_plugin_data(self.name, self.data_folder)


class Plugins:
    """Pass a fake to the builder's `plugin_extractor`."""

    @staticmethod
    def fake(name: str, data_folder: str | PathLike[str]) -> FakePlugin:
        """Return a fake plugin whose `identify` accepts any object, which no real host does."""
        return FakePlugin(name, Path(data_folder))

    @staticmethod
    def fake_recognising_only(name: str, data_folder: str | PathLike[str], plugin: object) -> FakePlugin:
        """Return a fake plugin whose `identify` refuses every object but `plugin`, as a real host does."""
        return FakePlugin(name, Path(data_folder), _only=(plugin,))

    @staticmethod
    def set_language(plugin: FakePlugin, language: str) -> None:
        """Set the default locale of the messages that `Locales.message` builds for it from now on."""
        plugin.language = language

    @staticmethod
    def fake_plugin_data(name: str, data_folder: str | PathLike[str]) -> PluginInfo:
        """Return a `PluginInfo` to use as the owner of subscriptions and watches. Its folder is created."""
        Path(data_folder).mkdir(parents=True, exist_ok=True)
        return PluginInfo(name, Path(data_folder))

    @staticmethod
    def forget(plugin: PluginInfo, bus: EventBus) -> None:
        """Cancel every subscription and watch that `plugin` owns on `bus`."""
        bus.unsubscribe_all(plugin)
