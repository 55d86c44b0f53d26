"""What the facets of one gateway share: a server folder, its current launch and its bots."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ..provision import Runtime
from ..values.errors import PlayerUnavailableError, Unavailable
from ..wire.client import Client
from .barrier import Barrier, Batch, Kind
from .bot import Bot
from .console import Console
from .launch import EarlyExit, Launch
from .link import Json
from .timeline import Timeline

if TYPE_CHECKING:
    from .platform.plugins import PythonPlugins


class Stage:
    """It outlives restarts. `launch` and `barrier` are those of the latest start."""

    launch: Launch
    barrier: Barrier

    def __init__(self, runtime: Runtime, folder: Path) -> None:
        self.runtime = runtime
        self.settings = runtime.settings
        self.folder = folder
        self.console = Console(folder / "console.log")
        self.timeline = Timeline()
        self.bots: dict[str, Bot] = {}
        self.notices: dict[str, Callable[[Json], None]] = {}
        """What handles each kind of message that the agent pushes."""
        self.after_start: list[Callable[[], None]] = []
        self.python: PythonPlugins | None = None
        """None until a Python plugin is loaded."""

    def start(self) -> None:
        for attempts_left in reversed(range(self.settings.start_attempts)):
            try:
                self.launch = Launch(self.runtime, self.console, self.notices)
                break
            except EarlyExit:
                if not attempts_left:
                    raise
        self.barrier = Barrier(self.launch, self.bots.values(), self.settings, self.catch_up)
        try:
            for restore in self.after_start:
                restore()
        except BaseException:
            self.launch.kill()
            raise

    def catch_up(self) -> None:
        """Act on what Python plugins did while the test waited."""
        if self.python:
            self.python.catch_up()

    def ask(self, op: str, /, **arguments: Json) -> Json:
        """A request that no bot would notice."""
        return self.launch.request(op, **arguments)

    def change(self, op: str, /, **arguments: Json) -> Json:
        """A request that returns once its effects have reached the bots."""
        return self.barrier.change(op, arguments)

    def bot(self, name: str) -> Bot:
        """A bot that has not been removed, though it may be disconnected."""
        if name not in self.bots:
            raise PlayerUnavailableError(name, Unavailable.REMOVED)
        return self.bots[name]

    def online(self, name: str, *, alive: bool = False) -> Bot:
        """A bot that is in the world."""
        self.launch.check()
        bot = self.bot(name)
        self.barrier.await_ready(bot)
        bot.check(alive=alive)
        return bot

    def act(self, bot: Bot, words: str, action: Callable[[Client], object], kind: Kind = "action") -> None:
        """Have a bot send packets, and return once their effects have reached the bots."""
        data = bot.encode(action)
        self.timeline.add(bot.name, words)
        self.barrier.act(bot, Batch(data, kind))
        if bot.fault:
            raise bot.fault
