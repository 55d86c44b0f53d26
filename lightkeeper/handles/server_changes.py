"""Changes to a server's files and plugins that end with the scope that made them."""

from collections.abc import Sequence
from dataclasses import replace

from .. import config
from ..gateway.mcdr import mcdr_of
from ..scope import current_scope, open_scopes
from ..values.arguments import shown
from ..values.changes import ConfigChange, PluginChange
from ..values.errors import CommandFailedError, InvalidArgumentError, SettingsError
from .context import ServerUnderTest, UsedServers


def change_config(server: ServerUnderTest, changes: Sequence[ConfigChange], reload: str | None) -> None:
    """Set the keys and run `reload`. The owner's end restores the files, and reloads or else restarts the server."""
    port, owner = server.gateway.server, server.owner()
    mcdr = mcdr_of(server.gateway) if all(change.file.startswith("mcdr/") for change in changes) else None
    # MCDReforged runs in a copy of that folder, and its plugins are unloaded after each test anyway.
    folder = mcdr.current.directory.parent if mcdr else port.directory
    files = {folder / change.file for change in changes}
    before = {file: file.read_bytes() if file.is_file() else None for file in files}
    try:
        config.apply(folder, changes, port.default_files())
    except SettingsError as error:
        raise InvalidArgumentError(str(error)) from None

    has_reloaded = False

    def undo() -> None:
        if owner is server.ends_with:
            return
        must_restart = port.is_running() and not (reload or mcdr)
        try:
            if must_restart:
                port.stop()  # First, because a plugin may save its settings when it is disabled.
        finally:
            for file, content in before.items():
                if content is None:
                    file.unlink(missing_ok=True)
                else:
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(content)
        if reload and port.is_running():
            _run(server, reload, check=has_reloaded)  # One that failed at first has been reported.
        elif must_restart and _is_used_outside_owner(server):  # Otherwise the next test that needs it starts it.
            port.start()

    server.defer(undo)
    if reload and port.is_running():
        _run(server, reload)
        has_reloaded = True


def check_may_change_plugins(server: ServerUnderTest, change: PluginChange) -> None:
    if change and server.owner() is not server.ends_with and _is_used_outside_owner(server):
        raise InvalidArgumentError(
            "this test shares its server with its class, module or fixture, which would lose it once its plugins "
            "had changed. Give the test its own with @fresh_server."
        )


def change_plugins(server: ServerUnderTest, change: PluginChange) -> None:
    """Another version of a plugin leaves its data behind, so no later scope gets this server's folder."""
    if change:
        server.ends_with = server.owner()
        server.gateway.server.change_plugins(replace(change, root=current_scope().root))


def _is_used_outside_owner(server: ServerUnderTest) -> bool:
    return any(server in scope.state(UsedServers) for scope in open_scopes if scope is not server.owner())


def _run(server: ServerUnderTest, command: str, *, check: bool = True) -> None:
    result = server.gateway.server.execute_command(command)
    if check and not result.success:
        raise CommandFailedError("\n  ".join([f"the reload command {shown(command)} failed", *result.output]))
