"""The fake server's life, console and clock, and the way onto its main thread for the other facets."""

import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from lightkeeper import config
from lightkeeper.plugin.loader import PluginLoader
from lightkeeper.plugin.port import Plugin
from lightkeeper.plugin.scheduler import ticks_in
from lightkeeper.settings.model import Settings
from lightkeeper.values.changes import PluginChange
from lightkeeper.values.errors import (
    PlayerUnavailableError,
    ServerUnavailableError,
    Unavailable,
    WaitTimeoutError,
)
from lightkeeper.values.items import InventorySnapshot, ItemSnapshot
from lightkeeper.values.received import WATCHED_BOTS
from lightkeeper.values.server import (
    MOST_IDLE_ROUNDS,
    TICKS_PER_SECOND,
    CommandResult,
    ServerErrorSnapshot,
    ServerPluginSnapshot,
)
from lightkeeper.values.worlds import WorldSpec

from ..fake_host import refusing, unsupported
from ..flat_world import FlatWorld
from . import world_files
from .host import FakeBot, FakeServerHost
from .journal import Journal, new_folder

T = TypeVar("T")

_MAX_OUTPUT_LINES = 10_000


class FakePluginLoader(PluginLoader[FakeServerHost]):
    """Loads plugins on the host that the fake server has anyway."""

    def __init__(self, server: "FakeServer", settings: Settings) -> None:
        super().__init__(None if settings.debug else settings.request_timeout, settings.request_timeout)
        self._server = server

    def _is_server_running(self) -> bool:
        return self._server.is_running()

    def _attach(self) -> FakeServerHost:
        self._server.host.console_lines.watch()
        return self._server.host

    def _on_main(self, host: FakeServerHost, job: Callable[[], object]) -> None:
        host.on_main(job)

    def _pass_tick(self, host: FakeServerHost) -> None:
        host.on_main(lambda: host.let_pass(1, 0))


class FakeServer:
    """See `ServerPort`. Like the default server, it saves blocks at an orderly stop, and no inventory."""

    def __init__(self, settings: Settings, overlays: Sequence[Path]) -> None:
        self.directory = new_folder([*filter(None, [settings.overlay]), *overlays])
        try:
            for change in settings.plugin_changes:
                self.change_plugins(change)
            config.apply(self.directory, settings.config, self.default_files())
        except BaseException:
            shutil.rmtree(self.directory, ignore_errors=True)
            raise
        self.journal = Journal()
        self.bots: dict[str, FakeBot] = {}
        self.created_worlds: dict[str, WorldSpec] = {}
        self._settings = settings
        self._clock_offset = timedelta()
        self._skipped: Callable[[], timedelta] = timedelta
        """The time of the ticks that `skip_ticks` has run so far."""
        self._host: FakeServerHost | None = None
        self._failure: str | None = None
        self._loader = FakePluginLoader(self, settings)
        self._threads_before_plugins: list[threading.Thread] = []
        self._held: list[Callable[[], object]] | None = None
        self.start()

    @property
    def host(self) -> FakeServerHost:
        if self._host is None:
            raise ServerUnavailableError(f"{self._failure or 'the server is stopped'}. Call server.start() first.")
        return self._host

    def known_bot(self, name: str) -> FakeBot:
        """A bot that may be disconnected, but was not removed."""
        if name not in self.bots or self.bots[name].removed:
            raise PlayerUnavailableError(name, Unavailable.REMOVED)
        return self.bots[name]

    def bot(self, name: str) -> FakeBot:
        """A bot that is online."""
        bot = self.known_bot(name)
        if not bot.player.is_online():
            raise PlayerUnavailableError(name, Unavailable.DISCONNECTED, "the server stopped")
        return bot

    def change(self, action: Callable[[], T]) -> T:
        """Do something on the main thread, followed by the barrier."""
        host = self.host

        def job() -> T:
            result = action()
            host.settle()
            return result

        return self._on_main(job)

    def settle_without_plugins(self) -> None:
        """The barrier where the host `can_skip_plugins`. It saves two thread switches, a tenth of an offline test."""
        self.host.settle_without_plugins()
        self._after_change()

    def settle(self) -> None:
        """The barrier alone, after a change that no plugin hears of."""
        self.change(lambda: None)

    def act(self, name: str, action: Callable[[FakeBot], T]) -> T | None:
        """Do something as a bot: now, or with no result at the end of `together`."""
        bot = self.bot(name)
        if self._held is None:
            return self.change(lambda: action(bot))
        self._held.append(lambda: bot.player.is_online() and action(bot))
        return None

    @contextmanager
    def together(self) -> Iterator[None]:
        held: list[Callable[[], object]] = []
        self._held = held
        try:
            yield
        finally:
            self._held = None
        self.change(lambda: [action() for action in held])

    def load_plugin(self, plugin: Plugin) -> Callable[[], None]:
        self.host.refuse_in_handler()
        if not self._loader.names():
            self._threads_before_plugins = threading.enumerate()
        unload_plugin = self._loader.load(plugin, self.host.settle)
        self._stop_if_asked()

        def unload() -> None:
            unload_plugin()
            self._stop_if_asked()

        return unload

    def close(self, keep_folder: bool) -> None:
        if self._host is not None:
            try:
                self.stop()
            except WaitTimeoutError as error:
                self.journal.print(str(error), level="ERROR")
        if not (keep_folder and any(self.directory.iterdir())):
            shutil.rmtree(self.directory, ignore_errors=True)

    @property
    def port(self) -> int:
        raise unsupported("a network port")

    def plugin_data_directory(self, name: str) -> Path:
        return _data_directory(self.directory, name)

    def default_files(self) -> dict[str, Callable[[], bytes]]:
        return {}

    def change_plugins(self, change: PluginChange) -> None:
        raise unsupported("add_plugins and without_plugins, because it runs no Java")

    def is_running(self) -> bool:
        return self._host is not None

    def failure(self) -> str | None:
        return self._failure

    def start(self) -> None:
        templates = {world.name for world in self._settings.worlds}
        self._host = host = FakeServerHost(
            self.journal,
            self.plugin_data_directory,
            templates,
            self._loader.timeout,
            self.clock_offset,
            strict=self._settings.strict,
        )
        self._failure = None
        host.worlds.update({name: FlatWorld(spec) for name, spec in self.created_worlds.items()})
        for name, world in host.worlds.items():
            world.changed.update(world_files.load(self.directory / name))
        self.journal.print("The fake server has started.")
        self._loader.start_all()

    def stop(self) -> None:
        host = self.host
        host.refuse_in_handler()

        def disconnect_all() -> None:
            for bot in self.bots.values():
                if bot.player.is_online():
                    host.quit(bot)

        try:
            host.on_main(disconnect_all)
            self._loader.stop_all()
            self.save_worlds()
        finally:
            self.crash()

    def save_worlds(self) -> None:
        for name, world in self.host.worlds.items():
            world_files.save(self.directory / name, world.changed)

    def crash(self) -> None:
        self.host.end()
        self._host = None
        for bot in self.bots.values():
            bot.player.online(False)

    def execute_command(self, command: str) -> CommandResult:
        host = self.host
        output: list[str] = []
        host.console_output = output
        return CommandResult(self.change(lambda: host.run_console_line(command)), tuple(output))

    def output(self) -> list[str]:
        lines = self.journal.lines
        lost = len(lines) - _MAX_OUTPUT_LINES
        return [f"[{lost} earlier lines are left out]", *lines[lost:]] if lost > 0 else list(lines)

    def output_position(self) -> int:
        return len(self.journal.lines)

    def output_since(self, position: int, end: int | None = None) -> list[str]:
        return self.journal.lines[position:end]

    def take_errors(self) -> list[ServerErrorSnapshot]:
        return self.journal.take_errors()

    def run_pending_tasks(self) -> None:
        """There is no Java plugin, and a Python plugin's tasks end with its test."""

    def plugins(self) -> list[ServerPluginSnapshot]:
        return [ServerPluginSnapshot(name, "", is_enabled=True) for name in self.host.services.plugins]

    ping = refusing("status requests")

    def current_tick(self) -> int:
        return self.host.current_tick()

    def last_tick(self) -> int:
        return self._host.current_tick() if self._host else 0

    def wait_ticks(self, count: int) -> None:
        self._on_main(lambda: self.host.let_pass(count, self._loader.worker_grace))

    def skip_ticks(self, count: int) -> None:
        host, first = self.host, self.host.current_tick()
        with self._clock_following(lambda: timedelta(seconds=(host.current_tick() - first) / TICKS_PER_SECOND)):
            self.wait_ticks(count)

    def clock_offset(self) -> timedelta:
        return self._clock_offset + self._skipped()

    def set_clock_offset(self, offset: timedelta) -> None:
        self._clock_offset = offset
        if self.is_running():
            self.wait_ticks(1)

    def set_seed(self, seed: int) -> None:
        """There is no Java plugin to seed, and Python plugins share the test's `random`."""

    def wait_until_idle(self, timeout: float) -> None:
        started = None
        for _ in range(MOST_IDLE_ROUNDS):
            before, started = started, self._loader.finish_work(timeout)
            if started == before:
                return
            self._on_main(lambda: self.host.let_pass(1, 0))

    @contextmanager
    def _clock_following(self, skipped: Callable[[], timedelta]) -> Iterator[None]:
        self._skipped = skipped
        try:
            yield
        finally:
            self._clock_offset, self._skipped = self.clock_offset(), timedelta

    def idle(self, seconds: float) -> None:
        """Real time passes only while a worker or a plugin's own thread, such as a timer, could use it."""
        if self._loader.names() and any(map(self._is_plugins_own, threading.enumerate())):
            time.sleep(seconds)
        self._on_main(lambda: self.host.let_pass(ticks_in(seconds, "the time to idle"), seconds))

    def _is_plugins_own(self, thread: threading.Thread) -> bool:
        return thread not in self._threads_before_plugins and not self.host.runs_on(thread)

    def _on_main(self, job: Callable[[], T]) -> T:
        result = self.host.on_main(job)
        self._after_change()
        return result

    def _after_change(self) -> None:
        self._stop_if_asked()
        if self._settings.diagnostics != "off":
            self._record_screens()

    def _record_screens(self) -> None:
        log, watched = self.journal.screens, 0
        for name, bot in self.bots.items():
            if not bot.player.is_online():
                log.leave(name)
            elif (watched := watched + 1) <= WATCHED_BOTS:
                log.update(name, "inventory", (tuple(bot.inventory.stacks), bot.inventory.held_slot), _inventory)
                menu = bot.window.snapshot() if bot.window else None
                log.update(name, "window", menu)
                log.update(name, "menu items", menu)

    def _stop_if_asked(self) -> None:
        if self._host and (reason := self._host.shutdown_reason) is not None:
            self.stop()
            self._failure = f"a plugin shut the server down: {reason}"


@lru_cache
def _data_directory(server: Path, plugin: str) -> Path:
    """Cached, because each test asks and pathlib is slow."""
    return server / "plugins" / plugin


def _inventory(frozen: tuple[tuple[ItemSnapshot | None, ...], int]) -> InventorySnapshot:
    stacks, held_slot = frozen
    return InventorySnapshot(tuple(replace(stack, slot=slot) for slot, stack in enumerate(stacks) if stack), held_slot)
