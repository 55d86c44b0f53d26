"""The screen facet: what a bot has received. Nothing here asks the server."""

from ..values.chat import ChatComponentSnapshot
from ..values.screen import BossBar, Packet, Sidebar, Sound, Title
from ..wire.session import BARRIER_CHANNEL
from .state import ServerState


class LiveScreen:
    def __init__(self, state: ServerState) -> None:
        self._bot = state.bot

    def chat_components(self, name: str) -> list[ChatComponentSnapshot]:
        return list(self._bot(name).messages)

    def action_bars(self, name: str) -> list[ChatComponentSnapshot]:
        return list(self._bot(name).action_bars)

    def titles(self, name: str) -> list[Title]:
        return list(self._bot(name).titles)

    def sounds(self, name: str) -> list[Sound]:
        return list(self._bot(name).sounds)

    def clear(self, name: str) -> None:
        bot = self._bot(name)
        with bot.lock:
            bot.messages, bot.action_bars, bot.titles, bot.sounds = [], [], [], []
            bot.client.view.clear_history()

    def boss_bars(self, name: str) -> list[BossBar]:
        bot = self._bot(name)
        with bot.lock:
            return list(bot.client.screen.boss_bars())

    def sidebar(self, name: str) -> Sidebar | None:
        bot = self._bot(name)
        with bot.lock:
            return bot.client.screen.sidebar()

    def packets(self, name: str) -> list[Packet]:
        bot = self._bot(name)
        with bot.lock:
            dropped, packets = bot.client.packets_dropped, bot.client.packets()
        note = [Packet("<dropped>", -1, str(dropped).encode())] if dropped else []
        return [*note, *(packet for packet in packets if not _is_barrier_echo(packet))]

    def clear_packets(self, name: str) -> None:
        bot = self._bot(name)
        with bot.lock:
            bot.client.clear_packets()


def _is_barrier_echo(packet: Packet) -> bool:
    channel = BARRIER_CHANNEL.encode()
    return packet.name == "custom_payload" and packet.data.startswith(bytes([len(channel)]) + channel)
