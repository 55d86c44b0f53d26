"""The server: its process, console, plugins and clock."""

import math
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..gateway import Gateway
from ..values.arguments import finite, flag, shown, text, whole
from ..values.capability import Capability
from ..values.changes import AddedPlugin, config_changes, plugin_change
from ..values.errors import CommandFailedError, LightkeeperError
from ..values.server import TICKS_PER_SECOND, CommandResult, ServerPluginSnapshot, find_plugin, warn_if_misspelt_plugin
from ..values.suspicion import is_strict
from ..values.truth import answer_without_brackets
from ..values.views import ServerStatus
from . import inputs, server_changes
from .context import Context
from .disabled_plugins import note_if_disabled
from .errors import ServerErrors
from .mcdr import Mcdr
from .steps import Handle
from .ticks import wait_ticks
from .wall_clock import Clock

if TYPE_CHECKING:
    from .java.facet import Java


@answer_without_brackets("is_running")
class Server(Handle):
    """The server under test. Methods read its live state."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.errors = ServerErrors(context)
        """The errors and warnings that the server has logged."""
        self.mcdr = Mcdr(context)
        """The MCDReforged that runs the plugins which the setting `mcdr_plugins` lists."""
        self.clock = Clock(context)
        """The wall clock that the plugins read, which a test can move."""

    def __repr__(self) -> str:
        return f"<Server {self.kind}>"

    @property
    def kind(self) -> str:
        """`minestom`, `paper`, `spigot`, `fake`, or another Bukkit server's own name in lower case."""
        return self._context.server.gateway.kind

    @property
    def version(self) -> str:
        """The version of Minecraft, such as `1.21.11`. On the fake, the one whose blocks and items it has."""
        return self._gateway.version

    @property
    def port(self) -> int:
        """The port on 127.0.0.1 at which a real client can join. A restart changes it, and the fake has none."""
        return self._gateway.server.port

    @property
    def capabilities(self) -> frozenset[Capability]:
        """What this backend can do. `@requires` skips a test by the same set."""
        return self._gateway.capabilities

    @property
    def java(self) -> "Java":
        """Calls into the Java plugins' own code, and spies, stubs and doubles for it. The fake refuses this."""
        from .java.facet import Java  # It hands out players, which know their server.

        return Java(self._context)

    @property
    def directory(self) -> Path:
        """The server's folder. Seed files in it while the server is stopped."""
        return self._gateway.server.directory

    def plugin_data_directory(self, name: str) -> Path:
        """Where the plugin of that name keeps its files. It need not exist."""
        directory = self._gateway.server.plugin_data_directory(inputs.plugin_name(name))
        if not directory.exists() and self.is_running():
            warn_if_misspelt_plugin(self.plugins(), name)
        return directory

    def set_config(self, file: str | PathLike[str], values: Mapping[str, object], *, reload: str | None = None) -> Self:
        """Change dotted keys in a YAML, JSON, TOML or properties file, such as `plugins/Shop/config.yml`.

        `reload` is the console command that makes the plugin read the file. When the test ends, the file is put back
        and that command runs again. Without one, the server is restarted then, so that no later test sees the change.
        """
        server = self._context.checked_server()
        server.refuse_in_together("set_config")
        command = None if reload is None else inputs.console_command(reload)
        server_changes.change_config(server, config_changes({file: values}), command)
        return self

    def execute_command(self, command: str, *, check: bool = False) -> CommandResult:
        """Run a command as the console. The leading slash is optional.

        The result is false if the server did not know the command or it failed. With `check`, that raises
        CommandFailedError, which fails the test.
        """
        line, must_succeed = inputs.console_command(command), flag(check, "check")
        result = self._gateway.server.execute_command(line)
        if must_succeed and not result.success:
            raise CommandFailedError("\n  ".join([f"the command {shown(line)} failed", *result.output]))
        return result

    def output(self, *, since: int | None = None) -> list[str]:
        """The console's newest lines, across restarts. With `since`, every line after that `output_mark()`.

        The newest are 10,000 lines. One of more than 10,000 bytes is cut, and says so. With `since`, none is cut.
        """
        if since is None:
            return self._gateway.server.output()
        return self._gateway.server.output_since(whole(since, "a mark from output_mark()", least=0, most=2**63))

    def output_mark(self) -> int:
        """A mark of where the console ends now, to pass as `since`. The mark of its very start is 0."""
        return self._gateway.server.output_position()

    def plugins(self) -> list[ServerPluginSnapshot]:
        """Every registered plugin, enabled or not."""
        return self._gateway.server.plugins()

    def plugin(self, name: str) -> ServerPluginSnapshot | None:
        """The plugin with exactly that name, or None."""
        text(name, "a plugin's name")
        plugins = self.plugins()
        warn_if_misspelt_plugin(plugins, name)
        plugin = find_plugin(plugins, name)
        note_if_disabled(plugin)
        return plugin

    def ping(self) -> ServerStatus:
        """Ask for the message of the day and the player count with a real status request, as the server list does."""
        return self._gateway.server.ping()

    def current_tick(self) -> int:
        """Ticks since the server last started."""
        return self._gateway.server.current_tick()

    def wait_ticks(self, count: int) -> Self:
        """Let `count` ticks pass, as fast as the `sprint` setting allows."""
        wait_ticks(self._context, count)
        return self

    def skip_time(self, seconds: float) -> Self:
        """Let the ticks of that many seconds pass, rounded up. Under `strict`, `clock` moves along with them."""
        ticks = finite(seconds, "a number of seconds", least=0, most=10**8) * TICKS_PER_SECOND
        count = math.ceil(round(ticks, 6))
        if not (count and is_strict()):
            return self.wait_ticks(count)
        self._gateway.server.skip_ticks(count)
        return self

    def wait_until_idle(self, timeout: float = 10) -> Self:
        """Wait until the plugins' asynchronous work that is running or due has ended, and the bots have its effects.

        After `timeout` seconds it raises WaitTimeoutError, which shows what is still running.
        """
        self._context.checked_server().refuse_in_together("wait_until_idle")
        self._gateway.server.wait_until_idle(finite(timeout, "a timeout in seconds", least=0))
        return self

    def is_running(self) -> bool:
        """False once the server was stopped, has died or has missed a deadline."""
        return self._gateway.server.is_running()

    def stop(self) -> Self:
        """Stop as the console's `stop` does, with the bots still online, and wait for the process to end."""
        self._gateway.server.stop()
        return self

    def crash(self) -> Self:
        """Kill the process, so that nothing is saved."""
        self._gateway.server.crash()
        return self

    def start(self, *, add_plugins: Sequence[AddedPlugin] = (), without_plugins: Sequence[str] = ()) -> Self:
        """Start again in the same folder. Bring bots back with `rejoin()`, and make new captures.

        `add_plugins` and `without_plugins` are as for `restart`. Created worlds come back with the blocks that were
        saved.
        """
        if self.is_running():
            raise LightkeeperError("the server is already running. Call stop() or crash() first, or use restart().")
        return self.restart(add_plugins=add_plugins, without_plugins=without_plugins)

    def restart(self, *, add_plugins: Sequence[AddedPlugin] = (), without_plugins: Sequence[str] = ()) -> Self:
        """Stop the server if it is running, then start it.

        `without_plugins` names Java plugins to leave out. `add_plugins` has the paths of jars or sources to add, each
        in place of any plugin with its name. Their data stays. With either, later tests get a new server.
        """
        server, change = self._context.checked_server(), plugin_change(add_plugins, without_plugins)
        server_changes.check_may_change_plugins(server, change)
        if self.is_running():
            self.stop()
        server_changes.change_plugins(server, change)
        self._gateway.server.start()
        return self

    @property
    def _gateway(self) -> Gateway:
        return self._context.gateway
