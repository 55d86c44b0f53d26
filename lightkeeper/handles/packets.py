"""A bot's raw packets."""

from typing import Self

from ..values.arguments import shown, text, whole
from ..values.errors import InvalidArgumentError, LightkeeperError
from ..values.known_names import Registry, require_known
from ..values.screen import Packet
from .bot_context import BotContext
from .steps import Handle

_DROPPED = "<dropped>"


class Packets(Handle):
    """What arrived on a bot's connection, and a way to write to it. Names are those of minecraft-data."""

    def __init__(self, bot: BotContext) -> None:
        self._bot = bot

    def received(self, name: str | None = None) -> list[Packet]:
        """The newest packets since the join or the last `clear`, oldest first. With `name`, only those of that kind.

        If older ones were dropped, the whole list starts with one named `<dropped>`, and finding none is an error. A
        bot keeps its newest 4,096 packets, within 64 KiB, and cuts large ones short.
        """
        if name is not None:
            text(name, "a packet's name")
        packets = self._bot.gateway.screen.packets(self._bot.name)
        found = [packet for packet in packets if name in (None, packet.name)]
        if not found and name not in (None, "unknown", _DROPPED):
            require_known(Registry.PACKET, str(name))
        if not found and packets and packets[0].name == _DROPPED:
            raise LightkeeperError(
                f"{self._bot.name} has no {name} packet, but older packets were dropped and one may have been among "
                "them. Call packets.clear() just before the action."
            )
        return self._bot.history(found)

    def clear(self) -> Self:
        """Forget the packets so far, so that `received` gives only those that arrive from now on."""
        self._bot.gateway.screen.clear_packets(self._bot.name)
        return self

    def send(self, packet: str | int, data: bytes = b"") -> Self:
        """Send a packet, by name or id, with `data` after the id. The data is not checked, so the server may kick."""
        chosen = text(packet, "a packet's name") if isinstance(packet, str) else whole(packet, "a packet's id", least=0)
        if not isinstance(data, bytes | bytearray):
            raise InvalidArgumentError(f"a packet's data must be bytes, not {shown(data)}")
        self._bot.gateway.actions.send_packet(self._bot.name, chosen, bytes(data))
        return self

    def _label(self) -> str:
        return f"{self._bot.name}.packets"
