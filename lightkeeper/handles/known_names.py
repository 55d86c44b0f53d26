"""A server's names, for the checks of spelling."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager

from ..gateway import Gateway
from ..values.blocks import BlockSpec
from ..values.capability import Capability
from ..values.errors import InvalidArgumentError
from ..values.known_names import Registry, require_known
from ..values.source import SourceLine
from ..values.spelling import did_you_mean
from ..values.suspicion import warn

__unittest = __tracebackhide__ = True


class ServerNames:
    """The `NameSource` of one server."""

    def __init__(self, gateway: Gateway) -> None:
        self._gateway = gateway

    def is_running(self) -> bool:
        return self._gateway.server.is_running()

    def keys(self, registry: Registry, fresh: bool) -> Collection[str]:
        return self._gateway.registries.keys(registry, fresh)

    def check_block(self, material_key: str, properties: Mapping[str, str]) -> None:
        self._gateway.registries.check_block(BlockSpec(material_key, properties))

    def has_command(self, command: str) -> bool:
        """Whether the server knows a line's first word. A server that is down is given the benefit of the doubt."""
        if not self.is_running():
            return True
        label = command.partition(" ")[0]
        return any(
            label in known or (label.lower() in known and Capability.BUKKIT in self._gateway.capabilities)
            for known in (self.keys(Registry.COMMAND, fresh) for fresh in (False, True))
        )

    def warn_if_unknown_command(self, command: str, line: SourceLine | None = None) -> None:
        if not self.has_command(command):
            label = command.partition(" ")[0]
            advice = did_you_mean(label, self.keys(Registry.COMMAND, False))
            if label.startswith("!!"):
                advice = " A player types an MCDReforged command in chat: use chat()."
            warn(f"the server has no command /{label}.{advice} If that is meant, pass allow_unknown=True.", line)


@contextmanager
def suggesting(*names: tuple[Registry, str | None]) -> Iterator[None]:
    """If the server refuses a request and does not know one of `names`, refuse that name, with the nearest."""
    try:
        yield
    except InvalidArgumentError:
        try:
            for registry, name in names:
                if name is not None:
                    require_known(registry, name)
        except InvalidArgumentError as better:
            raise better from None
        raise
