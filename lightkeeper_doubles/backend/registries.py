"""The names that the fake server knows."""

from collections.abc import Collection

from lightkeeper.values.blocks import BlockSpec
from lightkeeper.values.known_names import Registry

from .. import materials
from ..fake_host import unsupported
from .server import FakeServer

_LACKING = {Registry.ENTITY_TYPE: "entities", Registry.EFFECT: "potion effects", Registry.POTION: "potions"}
_TABLES = {Registry.ITEM: "items", Registry.BLOCK: "blocks", Registry.ENCHANTMENT: "enchantments"}


class FakeRegistries:
    """See `RegistriesPort`."""

    def __init__(self, server: FakeServer) -> None:
        self._server = server

    def keys(self, registry: Registry, fresh: bool) -> Collection[str]:
        if registry is Registry.COMMAND:
            return list(self._server.host.services.commands.by_name)
        if registry not in _TABLES:
            raise unsupported(_LACKING.get(registry, "packets"))
        return materials.keys(_TABLES[registry])

    def check_block(self, block: BlockSpec) -> None:
        materials.state_of(block)
