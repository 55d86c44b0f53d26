"""The part of a player that reads what it has been sent."""

from typing import Self

from ..values.chat import ChatComponentSnapshot
from ..values.screen import BossBar, Sidebar, Sound, Title
from .bot_context import BotContext
from .steps import Handle


class PlayerScreen(Handle):
    """Histories are oldest first. All of it can be read while the bot is dead or disconnected."""

    _bot: BotContext

    def chat_components(self) -> list[ChatComponentSnapshot]:
        """The chat so far, with its clicks and tooltips."""
        return self._bot.history(self._bot.gateway.screen.chat_components(self._bot.name))

    def received_messages(self) -> list[str]:
        """The chat so far, as plain text."""
        return [component.text for component in self.chat_components()]

    def received_messages_text(self) -> str:
        """The chat so far, as plain text joined by newlines."""
        return "\n".join(self.received_messages())

    def action_bars(self) -> list[str]:
        """The action bar texts so far, as plain text."""
        return self._bot.history([bar.text for bar in self._bot.gateway.screen.action_bars(self._bot.name)])

    def titles(self) -> list[Title]:
        """The titles so far."""
        return self._bot.history(self._bot.gateway.screen.titles(self._bot.name))

    def sounds(self) -> list[Sound]:
        """The sounds so far."""
        return self._bot.history(self._bot.gateway.screen.sounds(self._bot.name))

    def boss_bars(self) -> list[BossBar]:
        """The boss bars on screen now."""
        return self._bot.gateway.screen.boss_bars(self._bot.name)

    def sidebar(self) -> Sidebar | None:
        """The sidebar on screen now, if there is one."""
        return self._bot.gateway.screen.sidebar(self._bot.name)

    def clear_messages(self) -> Self:
        """Forget the chat, action bars, titles, sounds, plugin messages and velocity so far.

        An old reply then satisfies no later check.
        """
        self._bot.gateway.screen.clear(self._bot.name)
        return self
