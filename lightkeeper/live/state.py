"""What the facets of one gateway share: a server folder, its current process and its bots."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..provision import Runtime
from ..values.errors import PlayerUnavailableError, Unavailable
from ..values.known_names import Registry
from ..values.received import ReceivedLog, ScreenLog
from ..wire.client import Client
from . import screen_history
from .barrier import Barrier, Batch, Kind
from .bot import Bot
from .console import ConsoleFile
from .link import EventHandlers
from .protocol import Request, T
from .protocol.trace import SLOTS
from .server_process import EarlyExit, ServerProcess

if TYPE_CHECKING:
    from ..plugin.loader import PluginLoader


class ServerState:
    """One server across its restarts. `process` and `barrier` are those of the latest start."""

    process: ServerProcess
    barrier: Barrier

    def __init__(self, runtime: Runtime, folder: Path) -> None:
        self.runtime = runtime
        self.settings = runtime.settings
        self.folder = folder
        self.console = ConsoleFile(folder / "console.log")
        self.received = ReceivedLog()
        self.bots: dict[str, Bot] = {}
        self.event_handlers = EventHandlers()
        self.screen_log = ScreenLog()
        self.event_handlers.set(SLOTS, partial(screen_history.record_slots, self.screen_log))
        self.known_names: dict[Registry, frozenset[str]] = {}
        """What the registries facet has read since the latest start."""
        self.before_start: list[Callable[[ServerProcess], Mapping[str, str]]] = []
        """Each gives variables that tell the agent what must hold before the plugins enable."""
        self.after_start: list[Callable[[], None]] = []
        self.python: PluginLoader[Any] | None = None
        """None until a Python plugin is loaded."""

    def launch(self, *, paused: bool = False) -> ServerProcess:
        return ServerProcess(self.runtime, self.console, self.event_handlers, self._environment, paused=paused)

    def start(self, launched: ServerProcess | None = None) -> None:
        """`launched` is a process that has booted ahead. Its port may have been taken since, which costs no attempt."""
        for attempts_left in reversed(range(self.settings.start_attempts + bool(launched))):
            process, launched = launched or self.launch(), None
            try:
                process.boot()
                self.process = process
                break
            except EarlyExit:
                if not attempts_left:
                    raise
        self.barrier = Barrier(self.process, self.bots.values(), self.settings, self.catch_up)
        try:
            for restore in self.after_start:
                restore()
        except BaseException:
            self.process.kill()
            raise

    def _environment(self, process: ServerProcess) -> dict[str, str]:
        return {name: value for give in self.before_start for name, value in give(process).items()}

    def catch_up(self) -> None:
        """Act on what happened while the test waited."""
        if self.settings.diagnostics != "off":
            screen_history.record_displays(self.screen_log, list(self.bots.values()))
        if self.python:
            self.python.catch_up()

    def request(self, request: Request[T]) -> T:
        """Send a request whose effects no bot would notice, and return the agent's reply."""
        return self.process.request(request)

    def request_with_barrier(self, request: Request[T]) -> T:
        """Send a request, and return the agent's reply once its effects have reached every bot."""
        return self.barrier.request(request)

    def bot(self, name: str) -> Bot:
        """A bot that has not been removed, though it may be disconnected."""
        if name not in self.bots:
            raise PlayerUnavailableError(name, Unavailable.REMOVED)
        return self.bots[name]

    def online(self, name: str, *, alive: bool = False) -> Bot:
        """A bot that is in the world."""
        self.process.check()
        bot = self.bot(name)
        self.barrier.await_ready(bot)
        bot.check(alive=alive)
        return bot

    def send_action(self, bot: Bot, action: Callable[[Client], object], kind: Kind = "action") -> None:
        """Have a bot send packets, and return once their effects have reached the bots."""
        self.barrier.act(bot, Batch(bot.encode(action), kind))
        if bot.fault:
            raise bot.fault
