"""A bot's permission nodes."""

from typing import Self

from . import inputs
from .bot_context import BotContext
from .steps import Handle


class Permissions(Handle):
    """Changes what LightKeeper itself attaches to a bot, and reads the effective result."""

    def __init__(self, bot: BotContext) -> None:
        self._bot = bot

    def has(self, permission: str) -> bool:
        """Whether the bot has the node now, from whichever source."""
        return self._bot.gateway.bots.has_permission(self._bot.name, inputs.permission(permission))

    def grant(self, permission: str) -> Self:
        """Give the bot the permission node, until its test ends. It keeps it across `rejoin`."""
        return self._set(permission, True)

    def revoke(self, permission: str) -> Self:
        """Deny the node outright, even if the bot would have it by default."""
        return self._set(permission, False)

    def unset(self, permission: str) -> Self:
        """Undo a grant or a revocation, so that the server's default applies."""
        return self._set(permission, None)

    def _label(self) -> str:
        return f"{self._bot.name}.permissions"

    def _set(self, permission: str, value: bool | None) -> Self:
        node = inputs.permission(permission)
        self._bot.gateway.bots.set_permission(self._bot.name, node, value)
        if value is None:
            self._bot.permissions.pop(node, None)
        else:
            self._bot.permissions[node] = value
        return self
