"""The players that a client knows of, and the tab list that it draws from them."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from lightkeeper.values.chat import ChatComponentSnapshot, plain_text
from lightkeeper.values.players import GameMode
from lightkeeper.values.views import TabEntry, TabList
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.screen import Screen
from lightkeeper.wire.text import EMPTY, read_text
from lightkeeper.wire.versions import Protocol
from lightkeeper.wire.view.part import Part, check_bound, packet_ids

MAX_PLAYERS = 16_384

_ADD, _CHAT_SESSION, _GAME_MODE, _LISTED, _LATENCY, _DISPLAY_NAME, _ORDER, _HAT = (1 << bit for bit in range(8))
_LEGACY_ACTIONS = {0: _ADD | _GAME_MODE | _LATENCY | _DISPLAY_NAME, 1: _GAME_MODE, 2: _LATENCY, 3: _DISPLAY_NAME}
_LEGACY_LATENCY = 2
_GAME_MODES = dict(enumerate(GameMode))


@dataclass(slots=True)
class _Player:
    name: str
    listed: bool = False
    game_mode: GameMode = GameMode.SURVIVAL
    latency: int = 0
    display_name: ChatComponentSnapshot | None = None
    order: int = 0


class PlayerList(Part):
    __slots__ = ("_footer", "_header", "_players")

    def __init__(self, protocol: Protocol) -> None:
        super().__init__(protocol)
        self.clear()

    def clear(self) -> None:
        super().clear()
        self._players: dict[bytes, _Player] = {}
        self._header = self._footer = EMPTY

    def name_of(self, uuid: bytes) -> str | None:
        """The name of a player that the client knows of, whether listed or not."""
        return self._players[uuid].name if uuid in self._players else None

    def snapshot(self, screen: Screen) -> TabList:
        def place(item: tuple[bytes, _Player]) -> tuple[int, bool, str, str]:
            player = item[1]
            team = screen.team_of.get(player.name, "")
            return -player.order, player.game_mode is GameMode.SPECTATOR, team, player.name.lower()

        entries = []
        for uuid, player in sorted(self._players.items(), key=place):
            if player.listed:
                shown = player.display_name.text if player.display_name else screen.decorated(player.name)
                entries.append(
                    TabEntry(plain_text(player.name), shown, UUID(bytes=uuid), player.game_mode, player.latency)
                )
        return TabList(self._header.text, self._footer.text, tuple(entries))

    def _player_info(self, reader: Reader) -> None:
        legacy = self._protocol.legacy
        actions = _LEGACY_ACTIONS.get(reader.varint()) if legacy else reader.byte()
        if actions is None:
            self._player_remove(reader)
            return
        for _ in reader.items():
            uuid = reader.take(16)
            if actions & _ADD:
                added = _Player(_read_profile(reader), listed=legacy)
                if legacy or uuid not in self._players:
                    self._players[uuid] = added
            # An update for a player that was never added changes nothing.
            self._update(self._players.get(uuid) or _Player(""), actions, reader)
        check_bound(len(self._players), MAX_PLAYERS, "players")

    def _update(self, player: _Player, actions: int, reader: Reader) -> None:
        if actions & _CHAT_SESSION and reader.byte():
            reader.take(24), reader.take(reader.varint()), reader.take(reader.varint())
        if actions & _GAME_MODE:
            player.game_mode = _GAME_MODES.get(reader.varint(), GameMode.SURVIVAL)
        if actions & _LISTED:
            player.listed = bool(reader.byte())
        if actions & _LATENCY:
            player.latency = reader.varint()
        if actions & _DISPLAY_NAME:
            player.display_name = read_text(self._protocol, reader) if reader.byte() else None
        if actions & _ORDER:
            player.order = reader.varint()
        if actions & _HAT:
            reader.byte()

    def _player_remove(self, reader: Reader) -> None:
        for _ in reader.items():
            self._players.pop(reader.take(16), None)

    def _playerlist_header(self, reader: Reader) -> None:
        self._header, self._footer = read_text(self._protocol, reader), read_text(self._protocol, reader)


def latency_prefix(protocol: Protocol) -> bytes:
    """What comes before the UUID in a packet that only sets one player's latency."""
    (id,) = packet_ids(protocol, ("player_info",))
    return bytes([id, _LEGACY_LATENCY if protocol.legacy else _LATENCY, 1])


def _read_profile(reader: Reader) -> str:
    name = reader.string()
    for _ in reader.items():  # properties, such as the skin, each with an optional signature
        reader.string(), reader.string()
        if reader.byte():
            reader.string()
    return name


HANDLERS: dict[str, Callable[[PlayerList, Reader], None]] = {
    "player_info": PlayerList._player_info,
    "player_remove": PlayerList._player_remove,
    "playerlist_header": PlayerList._playerlist_header,
}
