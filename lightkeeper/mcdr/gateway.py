"""A backend's gateway with MCDReforged around it. Only a run with `mcdr_plugins` imports this.

MCDReforged's plugins reach the server from threads of their own, so every call to the backend is made under one lock.
Each call that may have caused console lines then waits until MCDReforged has handled them.
"""

import importlib.metadata
import re
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast
from uuid import UUID

from ..gateway import Backend, Gateway
from ..plugin.main_thread import is_plugin_main_thread
from ..settings import Settings
from ..values.errors import LightkeeperError, SettingsError
from ..values.players import BotSpec
from ..values.server import TICKS_PER_SECOND, CommandResult, ServerErrorSnapshot, ServerPluginSnapshot
from .folder import McdrFolder, plugins_at
from .threads import own_work

if TYPE_CHECKING:
    from .deployment import Deployment

T = TypeVar("T")

OLDEST_MCDR = (2, 14)
_LONGEST_REAL_WAIT = 5.0
_FACETS = frozenset(
    name
    for name, member in vars(Gateway).items()
    if isinstance(member, property) and re.search(r"Port\b", str(member.fget.__annotations__["return"]))
)
_CAUSE_NO_LINES = frozenset(
    {"failure", "is_online", "is_running", "last_tick", "output", "output_position", "output_since", "take_received"}
)

_deployed: list["McdrGateway"] = []
"""The gateway that has MCDReforged now, if any. A process can hold only one MCDReforged."""


class McdrBackend:
    """Wraps the backend that the settings name."""

    def __init__(self, backend: Backend, settings: Settings) -> None:
        self._backend = backend
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        return getattr(self._backend, name)

    def open(self, *arguments: Any, **options: Any) -> Gateway:
        _check_installed()
        plugins = [plugin for path in self._settings.mcdr_plugins for plugin in plugins_at(path)]
        return cast(Gateway, McdrGateway(self._backend.open(*arguments, **options), self._settings, plugins))


class _Facet:
    """Forwards each member of a facet, under the lock, and settles after each call."""

    def __init__(self, owner: "McdrGateway", facet: object) -> None:
        self._owner = owner
        self._facet: Any = facet

    def __getattr__(self, name: str) -> Any:
        member = getattr(self._facet, name)
        if not callable(member):
            return member
        return lambda *arguments, **options: self._owner.call(
            partial(member, *arguments, **options), settle=name not in _CAUSE_NO_LINES
        )


class McdrGateway(_Facet):
    """See `Gateway` and `McdrFacet`. Between tests it only forwards."""

    def __init__(self, gateway: Gateway, settings: Settings, plugins: Sequence[Path]) -> None:
        super().__init__(self, gateway)
        self.lock = threading.RLock()
        self.players: dict[str, UUID] = {}
        self.errors: deque[ServerErrorSnapshot] = deque()
        self.deployment: Deployment | None = None
        self.held_chat: list[tuple[str, str]] | None = None
        """The lines that bots have said inside `together()`, or None outside it."""
        self.mcdr = self
        self.server = _ServerFacet(self, gateway.server)
        self.bots = _BotsFacet(self, gateway.bots)
        self.actions = _ActionsFacet(self, gateway.actions)
        self.folder = McdrFolder(gateway.server.directory, plugins)
        self._settings = settings

    def __getattr__(self, name: str) -> Any:
        member = super().__getattr__(name)
        return _Facet(self, member) if name in _FACETS else member

    @property
    def current(self) -> "Deployment":
        if self.deployment is None:
            raise LightkeeperError("MCDReforged runs only during a test. Move this into the test, or into its setUp.")
        return self.deployment

    def begin(self) -> bool:
        from .deployment import Deployment  # It imports MCDReforged.

        if self.deployment:
            return False
        if _deployed:
            raise LightkeeperError("MCDReforged can wrap only one server at a time. End the other test or block first.")
        deployment = Deployment(self._facet, self._settings, self.folder, self.lock, self.players, self.errors)
        deployment.begin()
        self.deployment = deployment
        _deployed.append(self)
        return True

    def end(self) -> None:
        if deployment := self.deployment:
            try:
                deployment.end()
            finally:
                self.deployment = None
                _deployed.clear()

    def call(self, function: Callable[[], T], *, settle: bool = True) -> T:
        """Call the backend, and then wait for MCDReforged."""
        if is_plugin_main_thread():  # The test's thread holds the lock and waits for this one. The backend refuses.
            return function()
        with self.lock, own_work():
            result = function()
        if settle and (deployment := self.driven_by_test()):
            deployment.settle(always=False)
        return result

    def driven_by_test(self) -> "Deployment | None":
        """Return the deployment, if there is one and the caller may wait for it."""
        deployment = self.deployment
        if deployment is None or self.held_chat is not None or is_plugin_main_thread():
            return None
        return None if deployment.threads.includes_caller() else deployment

    def load_plugin(self, plugin: Callable[[Any], object]) -> Callable[[], None]:
        return partial(self.call, self.call(partial(self._facet.load_plugin, plugin)))

    def close(self, *, keep_folder: bool) -> None:
        try:
            self.end()
        finally:
            self.folder.delete()
            self._facet.close(keep_folder=keep_folder)


class _ServerFacet(_Facet):
    def plugin_data_directory(self, name: str) -> Path:
        if any(plugin.name == name for plugin in self._mcdr_plugins()):
            return self._owner.folder.path / "config" / name
        folder: Path = self._facet.plugin_data_directory(name)
        return folder

    def plugins(self) -> list[ServerPluginSnapshot]:
        return [*self._owner.call(self._facet.plugins), *self._mcdr_plugins()]

    def take_errors(self) -> list[ServerErrorSnapshot]:
        own, errors = self._owner.call(self._facet.take_errors, settle=False), self._owner.errors
        return [*own, *(errors.popleft() for _ in range(len(errors)))]

    def start(self) -> None:
        deployment = self._owner.driven_by_test()
        if deployment and not self.is_running():
            deployment.settle()
            deployment.start_server()
        else:
            self._owner.call(self._facet.start)

    def stop(self) -> None:
        deployment = self._owner.driven_by_test()
        if deployment and self.is_running():
            deployment.stop_server()
        else:
            self._owner.call(self._facet.stop)

    def crash(self) -> None:
        deployment = self._owner.driven_by_test()
        if deployment and self.is_running():
            deployment.kill_server()
        else:
            self._owner.call(self._facet.crash)

    def execute_command(self, command: str) -> CommandResult:
        deployment = self._owner.driven_by_test()
        if deployment and (command.startswith("!!") or self.is_running()):
            return deployment.type(command)
        result: CommandResult = self._owner.call(partial(self._facet.execute_command, command))
        return result

    def wait_ticks(self, count: int) -> None:
        """MCDReforged knows no ticks, so a busy thread gets the real time that they stand for."""
        if deployment := self._owner.driven_by_test():
            deployment.wait_while_busy(min(count / TICKS_PER_SECOND, _LONGEST_REAL_WAIT))
        self._owner.call(partial(self._facet.wait_ticks, count))

    def wait_until_idle(self, timeout: float) -> None:
        deployment = self._owner.driven_by_test()
        if deployment:
            deployment.wait_until_idle(timeout)
        if not deployment or self.is_running():  # A plugin may have stopped it.
            self._owner.call(partial(self._facet.wait_until_idle, timeout))
        if deployment and deployment.is_busy():
            deployment.wait_until_idle(timeout)

    def idle(self, seconds: float) -> None:
        """The fake idles without sleeping, and a live server would hold the lock, so plugins get their time here."""
        deployment = self._owner.driven_by_test()
        if deployment and (deployment.is_busy() or deployment.has_background_work()):
            time.sleep(seconds)
            seconds = seconds if self._owner.kind == "fake" else 0
        self._owner.call(lambda: self._facet.idle(seconds) if self._facet.is_running() else None)

    def _mcdr_plugins(self) -> list[ServerPluginSnapshot]:
        return self._owner.deployment.plugins() if self._owner.deployment else []


class _BotsFacet(_Facet):
    def join(self, specs: Sequence[BotSpec], *arguments: Any, **options: Any) -> list[UUID]:
        def join() -> list[UUID]:
            ids: list[UUID] = self._facet.join(specs, *arguments, **options)
            self._owner.players.update(zip((spec.name for spec in specs), ids, strict=True))
            return ids

        return self._owner.call(join)

    def forget(self, names: Sequence[str]) -> None:
        def forget() -> None:
            for name in names:
                self._owner.players.pop(name, None)
            self._facet.forget(names)

        self._owner.call(forget)

    @contextmanager
    def together(self) -> Iterator[None]:
        owner = self._owner
        with owner.lock:
            said = owner.held_chat = []
            try:
                with self._facet.together():
                    yield
            finally:
                owner.held_chat = None
            for name, message in said:
                if owner.deployment:
                    owner.deployment.console.chatted(name, message)
        owner.call(lambda: None)


class _ActionsFacet(_Facet):
    def chat(self, name: str, message: str) -> None:
        owner = self._owner

        def chat() -> None:
            self._facet.chat(name, message)
            if owner.held_chat is not None:
                owner.held_chat.append((name, message))
            elif owner.deployment:
                owner.deployment.console.chatted(name, message)

        owner.call(chat)


def _check_installed() -> None:
    advice = "Run pip install --upgrade mcdreforged, or install the extra lightkeeper[mcdr]."
    try:
        version = importlib.metadata.version("mcdreforged")
    except importlib.metadata.PackageNotFoundError:
        raise SettingsError(f"the settings list mcdr_plugins, but MCDReforged is not installed. {advice}") from None
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_MCDR:
        oldest = ".".join(map(str, OLDEST_MCDR))
        raise SettingsError(f"mcdr_plugins needs MCDReforged {oldest} or newer, but {version} is installed. {advice}")
