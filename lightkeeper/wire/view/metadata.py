"""An entity's metadata: numbered values, of which a view needs a few and must step over the rest.

Bots do not decode item components, and those have no length, so a list cannot always be read from its start to its
end. Minestom sends the entries in any order. So the entries after such an item are looked for from the other end, and
a value that may be among them, but is not found for certain, is UNKNOWN, and never its default.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.nbt import read_legacy_item, read_nbt
from lightkeeper.wire.text import read_text
from lightkeeper.wire.versions import V1_21_5, V1_21_9, Protocol

UNKNOWN: Any = object()

_Entry = tuple[tuple[int, str], Any]
"""An index and a type, and the value."""
_END = 0xFF
_LEGACY_TYPES = (
    "byte", "int", "float", "string", "component", "item_stack", "boolean", "rotations", "block_pos",
    "optional_block_pos", "direction", "optional_uuid", "optional_block_state", "compound_tag",
)  # fmt: skip
_LEGACY_FIELDS = {(0, "byte"): "flags", (2, "string"): "name", (3, "boolean"): "name_visible", (7, "float"): "health"}
_FIELDS = {
    (0, "byte"): "flags", (2, "optional_component"): "name", (3, "boolean"): "name_visible", (9, "float"): "health",
    (11, "vector3"): "translation", (12, "vector3"): "scale", (13, "quaternion"): "left_rotation",
    (14, "quaternion"): "right_rotation", (23, "component"): "text", (23, "block_state"): "block",
}  # fmt: skip
_COMMON_TYPES = ("byte", "int", "optional_component", "boolean", "boolean", "boolean", "pose", "int")
"""The type of each entry that all entities have."""
_MAX_INDEX, _MAX_TAIL = 31, 4096
_FIXED = {
    "byte": "B",
    "boolean": "B",
    "float": "f",
    "rotations": "3f",
    "vector3": "3f",
    "quaternion": "4f",
    "block_pos": "q",
}
_OPTIONAL_SIZES = {"optional_block_pos": 8, "optional_uuid": 16}
# The bytes that follow a particle's id. The others that have data are left unread.
_PARTICLE_SIZES = {"entity_effect": 4, "tinted_leaves": 4, "sculk_charge": 4, "dust": 8, "dust_color_transition": 12}
_PARTICLE_SIZES_1_21_9 = _PARTICLE_SIZES | {"dragon_breath": 4, "flash": 4, "effect": 8, "instant_effect": 8}
_PARTICLES_WITH_VARINT = {"block", "block_marker", "falling_dust", "dust_pillar", "block_crumble", "shriek"}
_UNREAD_PARTICLES = {"item", "vibration", "trail", "geyser", "geyser_base", "geyser_poof", "geyser_plume"}


class _Unreadable(Exception):
    """The next value has a layout that bots do not know."""


def read_metadata(protocol: Protocol, reader: Reader) -> dict[str, Any]:
    """The values that a view needs, by the names in _FIELDS."""
    fields = _LEGACY_FIELDS if protocol.legacy else _FIELDS
    values: dict[str, Any] = {}
    try:
        for header, value in _entries(protocol, reader):
            if header in fields:
                values[fields[header]] = value
    except _Unreadable:
        rest, numbers = reader.rest(), {kind: number for number, kind in _types(protocol).items()}
        doubted = {name: UNKNOWN for (index, kind), name in fields.items() if bytes([index, numbers[kind]]) in rest}
        return doubted | {fields[header]: value for header, value in _tail(protocol, rest) if header in fields} | values
    return values


def _entries(protocol: Protocol, reader: Reader) -> Iterator[_Entry]:
    while (index := reader.byte()) != _END:
        kind = _types(protocol).get(reader.varint(), "")
        yield (index, kind), _read_value(protocol, kind, reader)


def _tail(protocol: Protocol, rest: bytes) -> list[_Entry]:
    """The longest run of sound entries that ends exactly where `rest` does."""
    for start in range(max(len(rest) - _MAX_TAIL, 0), len(rest)):
        reader, found = Reader(rest, start), dict[int, _Entry]()
        with suppress(MalformedDataError, _Unreadable):
            for (index, kind), value in _entries(protocol, reader):
                if index in found or index > _MAX_INDEX or _COMMON_TYPES[index : index + 1] not in ((), (kind,)):
                    raise _Unreadable
                found[index] = (index, kind), value
            if reader.offset == len(rest):
                # An item may end in three bytes that look like the flags, so flags in the first place prove nothing.
                return list(found.values())[next(iter(found), None) == 0 :]
    return []


@cache
def _types(protocol: Protocol) -> dict[int, str]:
    return dict(enumerate(_LEGACY_TYPES if protocol.legacy else protocol.registry("metadata")))


def _read_value(protocol: Protocol, kind: str, reader: Reader) -> Any:
    if kind in _FIXED:
        numbers = reader.unpack(">" + _FIXED[kind])
        return numbers if len(numbers) > 1 else numbers[0]
    if kind in _OPTIONAL_SIZES:
        return reader.byte() and reader.take(_OPTIONAL_SIZES[kind])
    if kind in _READERS:
        return _READERS[kind](protocol, reader)
    if kind in ("", "resolvable_profile"):
        raise _Unreadable
    number = reader.varlong()
    inline = kind == "painting_variant" or (kind == "wolf_variant" and protocol.number < V1_21_5)
    if inline and not number:
        raise _Unreadable
    return number


def _item(protocol: Protocol, reader: Reader) -> None:
    if protocol.legacy:
        read_legacy_item(reader)
    elif reader.varint():
        _material, added, removed = reader.varint(), reader.varint(), reader.varint()
        if added:
            raise _Unreadable
        for _ in reader.repeat(removed):
            reader.varint()


def _particle(protocol: Protocol, reader: Reader) -> None:
    name = protocol.registry_entry("particles", reader.varint())
    if name is None or name in _UNREAD_PARTICLES:
        raise _Unreadable
    if name in _PARTICLES_WITH_VARINT:
        reader.varint()
    reader.take((_PARTICLE_SIZES_1_21_9 if protocol.number >= V1_21_9 else _PARTICLE_SIZES).get(name, 0))


def _particles(protocol: Protocol, reader: Reader) -> None:
    for _ in reader.items():
        _particle(protocol, reader)


_READERS: dict[str, Callable[[Protocol, Reader], object]] = {
    "string": lambda _, reader: reader.string(),
    "component": read_text,
    "optional_component": lambda protocol, reader: read_text(protocol, reader) if reader.byte() else None,
    "item_stack": _item,
    "compound_tag": lambda protocol, reader: read_nbt(reader, named=protocol.legacy),
    "particle": _particle,
    "particles": _particles,
    "villager_data": lambda _, reader: (reader.varint(), reader.varint(), reader.varint()),
    "optional_global_pos": lambda _, reader: reader.byte() and (reader.string(), reader.take(8)),
}
