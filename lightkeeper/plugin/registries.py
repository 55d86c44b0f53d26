"""The commands and placeholders that plugins have registered."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from lightkeeper.plugin.callbacks import Undo, call, check_callable
from lightkeeper.plugin.guard import Guard
from lightkeeper.plugin.host import Host
from lightkeeper.plugin.parsers import CommandError
from lightkeeper.plugin.port import CompleteCommand, Player, Registration, RunCommand, Sender
from lightkeeper.values.errors import InvalidArgumentError

NO_PERMISSION = "You do not have permission to use this command."

_NAME = re.compile(r"[a-z0-9_][a-z0-9_.-]*")


def check_name(name: str, role: str) -> None:
    """Refuse a name that some host could not register, or that a player could not type."""
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise InvalidArgumentError(f"{name!r} cannot name {role}. Use one lower-case word of a-z, 0-9, _, . and -.")


def permits(sender: Sender, permission: str | None) -> bool:
    """Whether `sender` may use something that is guarded by `permission`, if by any."""
    return permission is None or sender.has_permission(permission)


@dataclass(frozen=True)
class RegisteredCommand:
    """The arguments of `Platform.register_command`."""

    name: str
    run: RunCommand
    complete: CompleteCommand | None
    permission: str | None


def _run(command: RegisteredCommand, sender: Sender, words: list[str]) -> None:
    try:
        call(command.run, sender, words)
    except CommandError as error:
        sender.send_message(str(error))


class CommandRegistry:
    """Finds the command that a line names, in any case. Lines have no leading slash."""

    def __init__(self, host: Host, guard: Guard) -> None:
        self._host = host
        self._guard = guard
        self.by_name: dict[str, RegisteredCommand] = {}

    def register(self, command: RegisteredCommand) -> Registration:
        """See `Platform.register_command`."""
        check_name(command.name, "a command")
        check_callable(command.run, "a command")
        if command.complete is not None:
            check_callable(command.complete, "`complete`", may_yield=True)
        if command.name in self.by_name:
            raise InvalidArgumentError(
                f"/{command.name} is already registered. Cancel that first, or pick another name."
            )
        self._host.add_command(command.name, command.permission)
        self.by_name[command.name] = command
        return Undo(lambda: self._remove(command.name))

    def dispatch(self, sender: Sender, line: str) -> bool:
        """Run a line, and say whether it named one of these commands."""
        name, *words = line.split() or [""]
        command = self.by_name.get(name.lower())
        if command is None:
            return False
        if permits(sender, command.permission):
            self._guard.attempt(f"the command /{command.name}", _run, command, sender, words)
        else:
            sender.send_message(NO_PERMISSION)
        return True

    def complete(self, sender: Sender, line: str) -> list[str]:
        """What could stand in place of the last argument of a line. The host completes the names of commands."""
        name, *words = re.split(r"\s+", line.lstrip())
        command = self.by_name.get(name.lower())
        if not words or command is None or command.complete is None or not permits(sender, command.permission):
            return []
        complete, typed = command.complete, words[-1].lower()

        def offers() -> list[str]:
            return [offer for offer in complete(sender, words) if offer.lower().startswith(typed)]

        return self._guard.attempt(f"the completion of /{command.name}", offers) or []

    def _remove(self, name: str) -> None:
        self._guard.check_thread("cancel")
        del self.by_name[name]
        self._host.remove_command(name)


class Placeholders:
    """Replaces `%name%` in text."""

    def __init__(self) -> None:
        self._resolvers: dict[str, Callable[[Player | None], object]] = {}

    def register(self, name: str, resolve: Callable[[Player | None], object]) -> Registration:
        """See `Platform.register_placeholder`."""
        check_name(name, "a placeholder")
        check_callable(resolve, "a placeholder")
        if name in self._resolvers:
            raise InvalidArgumentError(f"%{name}% is already registered. Cancel that first, or pick another name.")
        self._resolvers[name] = resolve
        return Undo(lambda: self._resolvers.pop(name))

    def expand(self, text: str, player: Player | None) -> str:
        """See `Platform.expand_placeholders`."""
        known = dict(self._resolvers)
        if not known:
            return text
        return re.sub(f"%({'|'.join(map(re.escape, known))})%", lambda found: str(known[found[1]](player)), text)
