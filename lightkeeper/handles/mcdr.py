"""MCDReforged around the server: its permissions and plugins, and the console that those plugins talk to."""

import math
import re
from pathlib import Path
from typing import Any, Self

from ..gateway.mcdr import McdrPort, ReplyRule, mcdr_of
from ..values.arguments import finite, flag, shown, string, text, whole
from ..values.errors import InvalidArgumentError, LightkeeperError
from ..values.spelling import did_you_mean
from .context import Context
from .steps import Handle

_LEVELS = ("guest", "user", "helper", "admin", "owner")


class Mcdr(Handle):
    """The MCDReforged that runs the `mcdr_plugins`. Whatever is set here ends with the test.

    To type at its console, use `server.execute_command("!!MCDR status")`.
    """

    def __init__(self, context: Context) -> None:
        self._context = context

    def __repr__(self) -> str:
        return "<MCDReforged>"

    @property
    def directory(self) -> Path:
        """MCDReforged's folder, which holds `config` and `server`. It is the working directory during a test."""
        return self._current.directory

    @property
    def interface(self) -> Any:
        """MCDReforged's own `ServerInterface`, for whatever else a test needs, such as `dispatch_event`."""
        return self._current.interface

    def module(self, plugin_id: str) -> Any:
        """Return a plugin's entry module. Do not import it yourself: each test and each reload imports a new one."""
        return self._current.module(text(plugin_id, "a plugin's id"))

    def reload(self, plugin_id: str) -> Self:
        """Reload a plugin, as `!!MCDR plugin reload` does. If it fails to load, raise with MCDReforged's reason.

        The plugin gets its old module in `on_load`.
        """
        self._current.reload(text(plugin_id, "a plugin's id"))
        return self

    def set_permission_level(self, player: object, level: int | str) -> Self:
        """Give a bot, or a player's name, a level: 0 to 4, or "guest", "user", "helper", "admin" or "owner".

        A new player is a "user". Being an operator changes nothing.
        """
        if isinstance(level, str):
            if level not in _LEVELS:
                known = f"{level!r} is not one of the permission levels {', '.join(_LEVELS)}."
                raise InvalidArgumentError(known + did_you_mean(level, _LEVELS))
            level = _LEVELS.index(level)
        name = text(getattr(player, "name", player), "a player's name")
        self._current.set_permission_level(name, whole(level, "a permission level", least=0, most=4))
        return self

    def set_rcon(self, enabled: bool) -> Self:
        """Connect MCDReforged to the server's RCON, as it is at first, or disconnect it."""
        self._current.set_rcon(flag(enabled, "enabled"))
        return self

    def commands(self) -> list[str]:
        """Return the commands that plugins have sent in this test, over the console or RCON, oldest first."""
        return self._current.commands()

    def print_line(self, line: str, *, raw: bool = False) -> Self:
        """Make the server print a line, and return once MCDReforged has handled it.

        Vanilla's `[12:00:00] [Server thread/INFO]: ` is put in front of it, unless it is `raw`.
        """
        self._current.print_line(_one_line(line), raw=flag(raw, "raw"))
        return self

    def reply_to(self, command: str | re.Pattern[str], *lines: str) -> Self:
        """From now on, answer a command with `lines`, in place of the server's reply. With no lines, it gets none.

        A string must equal the whole command, and a pattern is searched for. A command that the server knows still
        takes effect, and one that it does not know no longer fails the test. The newest matching call wins.
        """
        self._current.add_rule(ReplyRule(_command(command), lines=tuple(map(_one_line, lines))))
        return self

    def delay_reply(self, command: str | re.Pattern[str], seconds: float | None = None) -> Self:
        """From now on, answer a command `seconds` of real time late, or else only at `release_replies()`.

        A string must equal the whole command, and a pattern is searched for. The command itself takes effect at once.
        """
        delay = math.inf if seconds is None else finite(seconds, "a delay in seconds", least=0)
        self._current.add_rule(ReplyRule(_command(command), delay=delay))
        return self

    def release_replies(self) -> Self:
        """Print the replies that `delay_reply` holds, and hold no more. Raise if it holds none."""
        if not self._current.release_replies():
            raise LightkeeperError(
                "no reply is being held. Call delay_reply(command) first, and wait until the plugin has sent that"
                f" command. It has sent: {self.commands()[-10:]}"
            )
        return self

    @property
    def _current(self) -> McdrPort:
        facet = mcdr_of(self._context.gateway)
        if facet is None:
            raise LightkeeperError(
                "no MCDReforged runs here. List your plugin under mcdr_plugins in the settings file."
            )
        return facet.current


def _command(command: str | re.Pattern[str]) -> str | re.Pattern[str]:
    if isinstance(command, re.Pattern) and isinstance(command.pattern, str):
        return command
    return text(command, "a command, or a pattern from re.compile(),").strip().removeprefix("/")


def _one_line(line: str) -> str:
    if re.search(r"[\r\n]", string(line, "a console line")):
        raise InvalidArgumentError(
            f"a console line cannot hold a line break, as {shown(line)} does. Give each by itself."
        )
    return line
