"""The four facets of a server."""

from collections.abc import Callable

from ..scope import Scope
from .bots import Bots
from .context import Context, ServerUnderTest, require_open
from .events import Events
from .server import Server
from .worlds import Worlds


class Facets:
    """The handles with which a test of one server begins."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.server = Server(context)
        self.worlds = Worlds(context)
        self.bots = Bots(context)
        self.events = Events(context)


class Session:
    """A server with its worlds, bots and events, as `lightkeeper.start()` and the pytest fixtures give it.

    What a session makes belongs to the test that is running, or else to the session's own block or fixture. Once that
    block or fixture has ended, the session and its handles raise InvalidArgumentError.
    """

    def __init__(self, scope: Scope, server: Callable[[], ServerUnderTest]) -> None:
        """`server` is asked at each use, because a server that dies is replaced."""
        self._scope = scope
        self._server = server
        self._facets = Facets(Context(server(), scope))

    def __repr__(self) -> str:
        return f"<Session on {self._facets.context.server.gateway.kind}>"

    @property
    def server(self) -> Server:
        """The server's process, console, plugins and ticks."""
        return self._current().server

    @property
    def worlds(self) -> Worlds:
        """Finds and creates worlds."""
        return self._current().worlds

    @property
    def bots(self) -> Bots:
        """Joins bot players."""
        return self._current().bots

    @property
    def events(self) -> Events:
        """Captures the server's own events."""
        return self._current().events

    def _current(self) -> Facets:
        require_open(self._scope)
        if (server := self._server()) is not self._facets.context.server:
            self._facets = Facets(Context(server, self._scope))
        return self._facets
