"""The registries facet: the names that the server knows, asked for once in each of its starts."""

from collections.abc import Collection
from itertools import chain, count, takewhile

from ..values.blocks import BlockSpec
from ..values.known_names import Registry
from ..wire.versions import protocol_for
from .protocol import registries
from .state import ServerState


class LiveRegistries:
    def __init__(self, state: ServerState) -> None:
        self._state = state
        self._valid_blocks: set[str] = set()
        state.after_start.append(state.known_names.clear)

    def keys(self, registry: Registry, fresh: bool) -> Collection[str]:
        known = self._state.known_names
        if fresh or (keys := known.get(registry)) is None:
            keys = known[registry] = frozenset(self._read(registry))
        return keys

    def check_block(self, block: BlockSpec) -> None:
        if str(block) not in self._valid_blocks:
            self._state.request(registries.check_block(material=block.material_key, properties=dict(block.properties)))
            self._valid_blocks.add(str(block))

    def _read(self, registry: Registry) -> list[str]:
        protocol = protocol_for(self._state.process.version)
        if registry is Registry.PACKET:
            return list(chain(*protocol.clientbound.values()))
        if registry is Registry.SOUND:
            return list(takewhile(lambda key: not key.startswith("unknown:"), map(protocol.sound, count())))
        return self._state.request(registries.keys(registry=registry))
