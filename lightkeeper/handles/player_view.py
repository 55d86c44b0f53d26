"""The part of a player that tells what its own client knows, from the packets that it was sent."""

from collections.abc import Mapping
from typing import Self

from ..values.arguments import shown, text
from ..values.blocks import BlockStateSnapshot
from ..values.entities import EntityFilter, EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import Position, Vec3, block_pos
from ..values.known_names import Registry, require_known
from ..values.screen import SignText
from ..values.views import CommandNode, Dialog, TabList, Team
from .bot_context import BotContext
from .steps import Handle
from .world import EntityQuery


class VisibleEntityQuery(EntityQuery):
    """A selection of the entities that one player has been sent. Its snapshots are `VisibleEntity` values."""

    def __init__(self, bot: BotContext) -> None:
        self._bot = bot
        self._selection = EntityFilter(f"the view of {bot.name}")

    def count(self) -> int:
        """How many of the entities that the player has been sent match now."""
        return len(self.snapshot())

    def snapshot(self) -> list[EntitySnapshot]:
        """The entities that match now, as the player's client has them, in the order in which they appeared."""
        found = self._bot.gateway.view.entities(self._bot.name, self._selection)
        if not found and self._selection.type_key:
            require_known(Registry.ENTITY_TYPE, self._selection.type_key)
        return list(found)


class PlayerView(Handle):
    """None of this asks the server what is true. Where the two differ, a player sees a bug or a trick of a plugin's."""

    _bot: BotContext

    def visible_entities(self) -> EntityQuery:
        """A query for the entities that this player has been sent, also those that exist only as packets.

        The player itself is not among them. An invisible entity is: its snapshot has `is_invisible`.
        """
        return VisibleEntityQuery(self._bot)

    def holograms(self) -> list[str]:
        """The floating texts that this player sees, top one first: text displays, and name tags that always show.

        Players' name tags are left out.
        """
        seen = self._bot.gateway.view.entities(self._bot.name, EntityFilter(""))
        return [words for each in sorted(seen, key=lambda each: -each.position.y) if (words := each.hologram_text)]

    def visible_block(self, pos: Position) -> BlockStateSnapshot:
        """The block that this player sees at `pos`, which a plugin may have changed for it alone.

        A block beyond the bot's view distance of two chunks raises InvalidArgumentError.
        """
        return self._bot.gateway.view.block(self._bot.name, block_pos(pos))

    def visible_sign(self, pos: Position) -> SignText:
        """The text that this player sees on the sign at `pos`. Any other block raises InvalidArgumentError."""
        return self._bot.gateway.view.sign(self._bot.name, block_pos(pos))

    def tab_list(self) -> TabList:
        """The header, footer and entries that this player sees behind the Tab key now."""
        return self._bot.gateway.view.tab_list(self._bot.name)

    def teams(self) -> list[Team]:
        """The teams of the scoreboard that this player is shown now, with their members."""
        return self._bot.gateway.view.teams(self._bot.name)

    def commands(self) -> CommandNode:
        """The root of the tree of commands that this player was last offered. Its `words` are the commands' names."""
        self._bot.context.server.refuse_in_together("commands")
        return self._bot.gateway.view.commands(self._bot.name)

    def received_velocity(self) -> Vec3 | None:
        """The last push that this player was sent, in blocks a tick, as by knockback or a launch pad.

        None if there has been none since the join or `clear_messages()`. A bot does not move by it.
        """
        return self._bot.gateway.view.received_velocity(self._bot.name)

    def dialog(self) -> Dialog | None:
        """The dialog on this player's screen now, or None. Dialogs came with Minecraft 1.21.6."""
        return self._bot.gateway.view.dialog(self._bot.name)

    def answer_dialog(self, button: str, inputs: Mapping[str, str | float | bool] | None = None) -> Self:
        """Fill in the open dialog's `inputs`, by key, and press the button whose label is or contains `button`.

        An input that is left out keeps its initial value. A value that no player could enter is refused.
        """
        if not isinstance(inputs, Mapping | None):
            raise InvalidArgumentError(f"a dialog's inputs must be a dict, not {shown(inputs)}")
        self._bot.gateway.actions.answer_dialog(self._bot.name, text(button, "a button's label"), inputs or {})
        return self

    def plugin_messages(self, channel: str) -> list[bytes]:
        """The plugin messages that this player has received on a channel such as `my_plugin:sync`, oldest first.

        Bukkit sends only on a channel that the player has registered: see `register_channel`.
        """
        return self._bot.history(self._bot.gateway.view.plugin_messages(self._bot.name, text(channel, "a channel")))

    def register_channel(self, channel: str) -> Self:
        """Tell the server that this player listens on a plugin channel, as a mod or a proxy does."""
        self._bot.gateway.actions.register_channel(self._bot.name, text(channel, "a channel"))
        return self

    def send_plugin_message(self, channel: str, data: bytes) -> Self:
        """Send a plugin message of up to 32,767 bytes, as a mod or a proxy does."""
        if not isinstance(data, bytes | bytearray):
            raise InvalidArgumentError(f"a plugin message must be bytes, not {shown(data)}")
        self._bot.gateway.actions.send_plugin_message(self._bot.name, text(channel, "a channel"), bytes(data))
        return self
