"""The registries that a server sends during configuration, and that a bot decodes only when it needs an entry."""

from typing import Any

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.nbt import read_nbt

DIALOGS, DIMENSION_TYPES = "minecraft:dialog", "minecraft:dimension_type"

# A server leaves out the definitions that come from a pack which the client says it has.
_BUILT_IN_MIN_Y = {
    "minecraft:overworld": -64,
    "minecraft:overworld_caves": -64,
    "minecraft:the_nether": 0,
    "minecraft:the_end": 0,
}


class Registries(dict[str, bytes]):
    """The encoded entries of each registry."""

    def entry(self, registry: str, id_or_key: int | str) -> tuple[str, Any]:
        """An entry's key and definition. The definition is None if the client is expected to know it."""
        reader = Reader(self.get(registry, b"\0"))
        for id in reader.items():
            key, definition = reader.string(), read_nbt(reader, typed=True) if reader.byte() else None
            if id_or_key in (id, key, key.removeprefix("minecraft:")):
                return key, definition
        raise MalformedDataError(f"the server has not registered {id_or_key} in {registry}")

    def min_y(self, dimension: int) -> int:
        """The y of the lowest block in a type of dimension."""
        match self.entry(DIMENSION_TYPES, dimension):
            case _, {"min_y": int(min_y)}:
                return min_y
            case key, _ if key in _BUILT_IN_MIN_Y:
                return _BUILT_IN_MIN_Y[key]
        raise MalformedDataError(f"the server has not said how high dimension type {dimension} is")
