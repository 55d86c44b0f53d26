"""The fake server's console facet."""

from collections.abc import Sequence

from lightkeeper.gateway.console import ScreenPlace
from lightkeeper.values.chat import ChatComponentSnapshot

from .server import FakeServer


class FakeConsoleFacet:
    """See `ConsolePort`. A title is not kept, since reading titles is refused."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server
        self.append = server.journal.append
        self.read = server.journal.read_from
        self.save = server.save_worlds

    def show(self, names: Sequence[str], place: ScreenPlace, component: str) -> None:
        shown = ChatComponentSnapshot(component)
        for bot in map(self._server.bot, names):
            if place == "chat":
                bot.player.chat_components.append(shown)
                self._server.journal.received.add(bot.player.name, "message", shown)
            elif place == "actionbar":
                bot.action_bars.append(shown)
                self._server.journal.received.add(bot.player.name, "action bar", shown)

    def kick(self, name: str, reason: str) -> None:
        bot = self._server.bot(name)
        self._server.change(lambda: self._server.host.quit(bot))
