"""The fake server's life, console and clock, and the way onto its main thread for the other facets."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from lightkeeper.plugin import hosted
from lightkeeper.plugin.port import Plugin
from lightkeeper.plugin.scheduler import ticks_in
from lightkeeper.settings.model import Settings
from lightkeeper.values.blocks import BlockStateSnapshot
from lightkeeper.values.errors import (
    InvalidArgumentError,
    PlayerUnavailableError,
    ServerUnavailableError,
    Unavailable,
    WaitTimeoutError,
)
from lightkeeper.values.geometry import BlockPos
from lightkeeper.values.server import CommandResult, ServerErrorSnapshot, ServerPluginSnapshot
from lightkeeper.values.worlds import WorldSpec

from ..flat_world import FlatWorld
from .journal import Journal, new_folder
from .run import Bot, Run

T = TypeVar("T")

_WORKER_GRACE = 5.0


class _Loaded:
    def __init__(self, plugin: Plugin, run: Run) -> None:
        self.plugin = plugin
        self.unload = hosted.load(run.runtime, plugin)


class FakeServer:
    """See `ServerPort`. Like the default server, it saves blocks at an orderly stop, and no inventory."""

    def __init__(self, settings: Settings, overlays: Sequence[Path]) -> None:
        self.directory = new_folder([*filter(None, [settings.overlay]), *overlays])
        self.journal = Journal()
        self.bots: dict[str, Bot] = {}
        self.created_worlds: dict[str, WorldSpec] = {}
        self.saved_blocks: dict[str, dict[BlockPos, BlockStateSnapshot]] = {}
        self._settings = settings
        self._run: Run | None = None
        self._failure: str | None = None
        self._plugins: dict[object, _Loaded] = {}
        self._held: list[Callable[[], object]] | None = None
        self.start()

    @property
    def run(self) -> Run:
        if self._run is None:
            raise ServerUnavailableError(f"{self._failure or 'the server is stopped'}. Call server.start() first.")
        return self._run

    def known_bot(self, name: str) -> Bot:
        """A bot that may be disconnected, but was not removed."""
        if name not in self.bots or self.bots[name].removed:
            raise PlayerUnavailableError(name, Unavailable.REMOVED)
        return self.bots[name]

    def bot(self, name: str) -> Bot:
        """A bot that is online."""
        bot = self.known_bot(name)
        if not bot.player.is_online():
            raise PlayerUnavailableError(name, Unavailable.DISCONNECTED, "the server stopped")
        return bot

    def change(self, deed: Callable[[], T]) -> T:
        """Do something on the main thread, followed by the barrier."""
        run = self.run

        def job() -> T:
            result = deed()
            run.settle()
            return result

        return self._on_main(job)

    def settle(self) -> None:
        """The barrier alone, after a change that no plugin hears of."""
        self.change(lambda: None)

    def act(self, name: str, description: str, deed: Callable[[Bot], T]) -> T | None:
        """Do something as a bot: now, or with no result at the end of `together`."""
        bot = self.bot(name)
        self.journal.note(name, description)
        if self._held is None:
            return self.change(lambda: deed(bot))
        self._held.append(lambda: bot.player.is_online() and deed(bot))
        return None

    def refuse_if_together(self, what: str) -> None:
        if self._held is not None:
            raise InvalidArgumentError(f"{what} cannot be used inside together(). Move it out of the block.")

    @contextmanager
    def together(self) -> Iterator[None]:
        self.refuse_if_together("together()")
        held: list[Callable[[], object]] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        self.change(lambda: [deed() for deed in held])

    def load_plugin(self, plugin: Plugin) -> Callable[[], None]:
        token = object()
        self.change(lambda: self._plugins.update({token: _Loaded(plugin, self.run)}))

        def unload() -> None:
            loaded = self._plugins.pop(token, None)
            if loaded and self._run:
                self._run.finish_workers()
                self._on_main(loaded.unload)

        return unload

    def close(self, keep_folder: bool) -> None:
        if self._run is not None:
            try:
                self.stop()
            except WaitTimeoutError as error:
                self.journal.print(str(error), level="ERROR")
        if not (keep_folder and any(self.directory.iterdir())):
            shutil.rmtree(self.directory, ignore_errors=True)

    def plugin_data_directory(self, name: str) -> Path:
        return self.directory / "plugins" / name

    def is_running(self) -> bool:
        return self._run is not None

    def failure(self) -> str | None:
        return self._failure

    def start(self) -> None:
        settings = self._settings
        patience = None if settings.debug else settings.request_timeout
        templates = {world.name for world in settings.worlds}
        self._run = run = Run(self.journal, self.plugin_data_directory, templates, patience)
        self._failure = None
        run.worlds.update({name: FlatWorld(spec) for name, spec in self.created_worlds.items()})
        for name, blocks in self.saved_blocks.items():
            run.worlds[name].changed.update(blocks)
        self.journal.print("The fake server has started.")
        for token, loaded in list(self._plugins.items()):
            self._plugins[token] = run.on_main(lambda: _Loaded(loaded.plugin, run))  # noqa: B023

    def stop(self) -> None:
        run = self.run
        run.refuse_in_handler()

        def wind_down() -> None:
            for bot in self.bots.values():
                if bot.player.is_online():
                    run.quit(bot)
            run.finish_workers()
            for loaded in reversed(self._plugins.values()):
                loaded.unload()
            self.saved_blocks = {name: world.changed for name, world in run.worlds.items()}

        try:
            run.on_main(wind_down)
        finally:
            self.crash()

    def crash(self) -> None:
        self.run.end()
        self._run = None
        for bot in self.bots.values():
            bot.player.online(False)

    def execute_command(self, command: str) -> CommandResult:
        run = self.run
        output: list[str] = []
        run.console_output = output
        return CommandResult(self.change(lambda: run.dispatch(None, command)), tuple(output))

    def output(self) -> list[str]:
        return list(self.journal.lines)

    def take_errors(self) -> list[ServerErrorSnapshot]:
        return self.journal.take_errors()

    def plugins(self) -> list[ServerPluginSnapshot]:
        return [ServerPluginSnapshot(name, "", is_enabled=True) for name in self.run.runtime.plugins]

    def current_tick(self) -> int:
        return self.run.current_tick()

    def wait_ticks(self, count: int) -> None:
        self._on_main(lambda: self.run.let_pass(count, min(_WORKER_GRACE, self._settings.request_timeout / 2)))

    def idle(self, seconds: float) -> None:
        """Only workers are given real time. Nothing else here could use it."""
        self._on_main(lambda: self.run.let_pass(ticks_in(seconds, "the time to idle"), seconds))

    def _on_main(self, job: Callable[[], T]) -> T:
        run = self.run
        result = run.on_main(job)
        if run.shutdown_reason is not None:
            self.stop()
            self._failure = f"a plugin shut the server down: {run.shutdown_reason}"
        return result
