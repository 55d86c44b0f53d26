"""Asking a vanilla console a question through MCDReforged, which only passes lines in and out."""

import itertools
import re
import threading

from mcdreforged.api.types import Info, InfoFilter, PluginServerInterface

from lightkeeper.plugin.players import Location
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError, WaitTimeoutError
from lightkeeper.values.geometry import Vec3

_TIMEOUT = 5.0
"""Under the 10 s after which MCDReforged's watchdog gives up on its task executor."""
_END_MARK = "lk_end_"
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:E-?\d+)?")

_numbers = itertools.count()
_one_at_a_time = threading.Lock()


class ConsoleQueries(InfoFilter):
    """A reply has no end of its own, so each query is followed by a harmless command whose refusal marks it.

    Lines are taken in a filter, because listeners run on the task executor, which may be the thread that is waiting.
    """

    def __init__(self, server: PluginServerInterface) -> None:
        self._server = server
        self._mark: str | None = None
        self._lines: list[str] = []
        self._answered = threading.Event()
        server.register_info_filter(self)

    def filter_server_info(self, info: Info) -> bool | None:
        if self._mark is None or info.is_user or info.content is None:
            return None
        if self._mark in info.content:
            self._mark = None
            self._answered.set()
            return False
        self._lines.append(info.content)
        return None

    def ask(self, *commands: str) -> list[str]:
        """Run commands, and return all that the server printed meanwhile, apart from chat."""
        with _one_at_a_time:
            if not self._server.is_server_startup():
                raise LightkeeperError(f"the server cannot answer {commands[0]!r}, because it is not running")
            self._answered.clear()
            self._lines = []
            mark = self._mark = f"{_END_MARK}{next(_numbers)}_"
            for command in (*commands, f"execute in {mark} run list"):
                self._server.execute(command)
            if not self._answered.wait(_TIMEOUT):
                self._mark = None
                raise WaitTimeoutError(f"the server did not answer {commands[0]!r} within {_TIMEOUT:g} s")
            return self._lines

    def location(self, name: str) -> Location:
        """Return where a player is. The world is a dimension's key, such as "minecraft:overworld"."""
        lines = self.ask(*(f"data get entity {name} {tag}" for tag in ("Dimension", "Pos", "Rotation")))
        prefix = f"{name} has the following entity data: "
        values = [line.removeprefix(prefix) for line in lines if line.startswith(prefix)]
        numbers = [float(number) for value in values[1:] for number in _NUMBER.findall(value)]
        if len(values) != 3 or len(numbers) != 5:
            raise LightkeeperError(f"cannot read the position of {name} from the server's reply: {lines}")
        return Location(values[0].strip('"'), Vec3(*numbers[:3]), *numbers[3:])

    def teleport(self, name: str, to: Location) -> None:
        """Move a player, or raise InvalidArgumentError with the server's refusal."""
        if not re.fullmatch(r"[a-z0-9_.:/-]+", to.world):
            raise InvalidArgumentError(f"a world here is a dimension such as 'minecraft:overworld', not {to.world!r}")
        numbers = " ".join(f"{number:f}" for number in (*to.position, to.yaw, to.pitch))
        lines = self.ask(f"execute in {to.world} run tp {name} {numbers}")
        if not any(line.startswith("Teleported ") for line in lines):
            raise InvalidArgumentError(f"the server did not teleport {name}: {' '.join(lines)}")
