"""Readers with languages of their own."""

from lightkeeper.plugin.locales import LocaleMessage

from .fake_platform import FakePlatform
from .plugins import FakePlugin
from .recording import PlatformSetup
from .senders import FakePlayer, Senders


class LocaleWorld(FakePlatform):
    """A strict platform on which only its readers are online."""

    def reader(self, name: str, language: str) -> FakePlayer:
        """Join a player whose client is set to `language`."""
        return self.join(Senders.player(name, locale=language))


class Locales:
    """For tests of per-player messages."""

    @staticmethod
    def per_player_locale() -> LocaleWorld:
        """Return a strict platform whose `reader(name, language)` joins players. It is verified when the test ends."""
        return LocaleWorld(PlatformSetup(strict=True, players=())).install()

    @staticmethod
    def message(plugin: FakePlugin, key: str, /, **texts: str) -> LocaleMessage:
        """A message written inline, as `en_us="Hello"`, which falls back on the plugin's language."""
        return LocaleMessage(key, texts, default=plugin.language)
