"""The names that a server knows."""

from collections.abc import Collection
from typing import Protocol

from ..values.blocks import BlockSpec
from ..values.known_names import Registry


class RegistriesPort(Protocol):
    def keys(self, registry: Registry, fresh: bool) -> Collection[str]:
        """All the names of one kind. Unless `fresh`, they may be from an earlier call, and lack newer ones."""

    def check_block(self, block: BlockSpec) -> None:
        """Raise InvalidArgumentError for a property or value that the block cannot have."""
