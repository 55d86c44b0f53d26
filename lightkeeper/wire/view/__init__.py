"""What a bot has been shown of the world: entities, the tab list, blocks, commands and plugin messages.

Most tests never ask, so these packets are not decoded as they arrive. They wait as bytes, in order. A question decodes
what waits. So does a backlog that passes its size, which keeps a view right, and small, however long the bot is online.

A packet that cannot be decoded, or a part that passes its bound, does not end the connection. That part of the view
raises when it is asked, until the server sends it afresh.
"""

from functools import cache
from operator import itemgetter

from lightkeeper.values.errors import LightkeeperError
from lightkeeper.values.views import CommandNode
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.sharing import share_small, shared_large
from lightkeeper.wire.versions import Protocol, State
from lightkeeper.wire.view import blocks, entities, tab_list
from lightkeeper.wire.view.commands import read_commands
from lightkeeper.wire.view.part import WORLD_PACKETS, packet_ids

MAX_BACKLOG_PACKETS = 1024
MAX_BACKLOG_BYTES = 256 * 1024
MAX_BACKLOG_SCALE = 9
"""How many times those two bounds a backlog may have if it spawns many entities."""
MAX_PLUGIN_MESSAGE_BYTES = 16 * 2**20

_SPAWNS_PER_SCALE = 125
_MESSAGE_OVERHEAD = 64
_BLOCK_PACKETS = (*blocks.PACKETS, *WORLD_PACKETS)
_PLAYER_PACKETS = (*entities.HANDLERS, *tab_list.HANDLERS, *WORLD_PACKETS)


@cache
def kept_ids(protocol: Protocol, state: State) -> frozenset[int]:
    """The packets that `View.add` takes."""
    return packet_ids(protocol, _BLOCK_PACKETS + _PLAYER_PACKETS) if state is State.PLAY else frozenset()


class View:
    """The view of one connection."""

    __slots__ = (
        "_backlog", "_backlog_bytes", "_blocks", "_commands", "_entities", "_message_bytes", "_messages", "_protocol",
        "_scale", "_tab_list", "command_trees",
    )  # fmt: skip

    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._blocks = blocks.Blocks(protocol)
        self._tab_list = tab_list.PlayerList(protocol)
        self._entities = entities.Entities(protocol, self._tab_list)
        self._backlog: list[bytes] = []
        """One for both, because a client takes a player's name from the tab list at the moment of the spawn."""
        self._backlog_bytes = 0
        self._scale = 1.0
        self._commands: bytes | None = None
        self.command_trees = 0
        """How many the bot has been sent."""
        self._messages: dict[str, list[bytes]] = {}
        self._message_bytes = 0

    def add(self, packets: list[bytes]) -> None:
        """Take packets, each an id and a body."""
        # These ids are all below 128, so the first byte tells them from the rest.
        of_blocks = packet_ids(self._protocol, _BLOCK_PACKETS)
        if for_blocks := [packet for packet in packets if packet[0] in of_blocks]:
            self._blocks.add(for_blocks)
            only_blocks = packet_ids(self._protocol, blocks.PACKETS)
            packets = [packet for packet in packets if packet[0] not in only_blocks]
        self._backlog_bytes += sum(map(len, packets))
        self._backlog += share_small(packets)
        if self._backlog_load() > 1:
            self._shorten_backlog()

    def _backlog_load(self) -> float:
        """The share of its bounds that the backlog fills."""
        return max(len(self._backlog) / MAX_BACKLOG_PACKETS, self._backlog_bytes / MAX_BACKLOG_BYTES) / self._scale

    def _shorten_backlog(self) -> None:
        # A server repeats where each entity stands and each player's latency. An idle bot is sent little else.
        repeated = packet_ids(self._protocol, entities.REPEATED)
        latency = tab_list.latency_prefix(self._protocol)
        size = len(latency) + 16  # With the player's UUID.
        last = {
            packet if packet[0] in repeated else packet[:size] if packet.startswith(latency) else index: index
            for index, packet in enumerate(self._backlog)
        }
        self._backlog = [self._backlog[index] for index in sorted(last.values())]
        self._backlog_bytes = sum(map(len, self._backlog))
        # The bots of a crowd share their packets. Decoded, each would have its own copy of every entity.
        first_bytes = bytes(map(itemgetter(0), self._backlog))
        spawns = sum(map(first_bytes.count, packet_ids(self._protocol, entities.SPAWNS)))
        self._scale = min(1 + spawns / _SPAWNS_PER_SCALE, MAX_BACKLOG_SCALE)
        if self._backlog_load() > 0.75:
            self._decode_backlog()

    def _decode_backlog(self) -> None:
        names = self._protocol.clientbound[State.PLAY]
        for packet in self._backlog:
            reader = Reader(packet)
            name = names[reader.varint()]
            if name in WORLD_PACKETS:
                self._entities.enter_world(name, reader)
                if name != "respawn":
                    self._tab_list.clear()
            elif name in entities.HANDLERS:
                self._entities.apply(name, entities.HANDLERS[name], reader)
            else:
                self._tab_list.apply(name, tab_list.HANDLERS[name], reader)
        self._backlog, self._backlog_bytes, self._scale = [], 0, 1.0

    @property
    def blocks(self) -> blocks.Blocks:
        return self._blocks.checked()

    @property
    def entities(self) -> entities.Entities:
        self._decode_backlog()
        self._tab_list.checked()
        return self._entities.checked()

    @property
    def tab_list(self) -> tab_list.PlayerList:
        self._decode_backlog()
        return self._tab_list.checked()

    def set_commands(self, body: bytes | None) -> None:
        self._commands = body and shared_large(body)
        self.command_trees += 1

    @property
    def has_commands(self) -> bool:
        return self._commands is not None

    def commands(self) -> CommandNode | None:
        """The root of the newest command tree, or None if the server has sent none."""
        return None if self._commands is None else read_commands(self._protocol, Reader(self._commands))

    def add_plugin_message(self, channel: str, data: bytes) -> None:
        self._message_bytes += len(data) + _MESSAGE_OVERHEAD
        if self._message_bytes <= MAX_PLUGIN_MESSAGE_BYTES:
            self._messages.setdefault(channel, []).append(data)

    def plugin_messages(self, channel: str) -> list[bytes]:
        """Those since `clear_history`, oldest first."""
        if self._message_bytes > MAX_PLUGIN_MESSAGE_BYTES:
            raise LightkeeperError(
                f"a bot keeps {MAX_PLUGIN_MESSAGE_BYTES // 2**20} MiB of plugin messages, and this one was sent more."
                " Call clear_messages() between the steps of the test."
            )
        return list(self._messages.get(channel, ()))

    def clear_history(self) -> None:
        """Forget the plugin messages and the velocity that were received."""
        if not packet_ids(self._protocol, ("entity_velocity",)).isdisjoint(packet[0] for packet in self._backlog):
            self._decode_backlog()
        self._entities.own_velocity = None
        self._messages, self._message_bytes = {}, 0
