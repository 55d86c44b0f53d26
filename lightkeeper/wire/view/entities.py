"""The entities that a client has been sent, and where it last heard that they are."""

from collections.abc import Callable
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any
from uuid import UUID

from lightkeeper.values.blocks import BlockStateSnapshot
from lightkeeper.values.chat import plain_text
from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.geometry import BlockPos, Rotation, Transform, Vec3
from lightkeeper.values.views import VisibleEntity
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.screen import Screen
from lightkeeper.wire.versions import V1_21_9, V26_3, Protocol
from lightkeeper.wire.view.metadata import UNKNOWN, read_metadata
from lightkeeper.wire.view.part import Part, check_bound
from lightkeeper.wire.view.tab_list import PlayerList

MAX_ENTITIES = 65_536
REPEATED = ("sync_entity_position", "entity_velocity")
"""The packets that make an earlier copy of themselves needless."""
SPAWNS = ("spawn_entity", "spawn_entity_living", "named_entity_spawn")

_Point = tuple[float, ...]
_STEPS_IN_A_BLOCK, _SPEEDS_IN_A_BLOCK = 4096, 8000
_INVISIBLE, _GLOWING = 0x20, 0x40
_PLAYER = "player 0.6 1.8"
# 1.12.2 numbers its objects apart from its mobs. This gives the mob number of each, and a minecart's by its kind.
_LEGACY_OBJECTS = {
    1: 41, 2: 1, 3: 3, 50: 20, 51: 200, 60: 10, 61: 11, 62: 7, 63: 12, 64: 13, 65: 14, 66: 19, 67: 25, 68: 104, 70: 21,
    71: 18, 72: 15, 73: 16, 75: 17, 76: 22, 77: 8, 78: 30, 79: 33, 91: 24, 93: 26,
}  # fmt: skip
_LEGACY_MINECARTS = {1: 43, 2: 44, 3: 45, 4: 47, 5: 46, 6: 40}
_LEGACY_MINECART, _LEGACY_FISHING_HOOK, _PLAIN_MINECART = 10, 90, 42
_NO_ITEMS = "bots do not decode items. Ask the server, through world.entities()."
_BEHIND_AN_ITEM = "it was sent after an item with components, which bots do not decode. Use world.entities()."


@dataclass(slots=True)
class _Entity:
    uuid: bytes
    type: str
    """Its name, width and height."""
    position: _Point
    player_name: str | None = None
    metadata: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Viewer:
    """The bot that looks. It may carry entities, and its teams decide which name tags it is shown."""

    entity_id: int
    position: _Point
    screen: Screen


class Entities(Part):
    __slots__ = ("_entities", "_own_id", "_players", "_vehicles", "own_velocity")

    def __init__(self, protocol: Protocol, players: PlayerList) -> None:
        super().__init__(protocol)
        self._players = players
        self._own_id: int | None = None
        self.own_velocity: Vec3 | None = None
        """The newest that the server has given the bot itself, in blocks a tick."""
        self.clear()

    def clear(self) -> None:
        super().clear()
        self._entities: dict[int, _Entity] = {}
        self._vehicles: dict[int, int] = {}

    def select(self, viewer: Viewer, selection: EntityFilter, tick: int) -> list[VisibleEntity]:
        """The entities that match, in the order of their spawning. The filter's world is not looked at."""
        selected = []
        for id, entity in self._entities.items():
            if selection.type_key not in (None, f"minecraft:{entity.type.split()[0]}"):
                continue
            position = self._position(id, viewer)
            if selection.bounds and not _overlaps(_hitbox(entity, position), selection.bounds):
                continue
            seen = self._snapshot(id, entity, position, viewer.screen, tick)
            if selection.name is None or selection.name == (seen.player_name or seen.custom_name):
                selected.append(seen)
        return selected

    def has(self, uuid: UUID, entity_id: int | None) -> bool:
        return entity_id in self._entities or any(entity.uuid == uuid.bytes for entity in self._entities.values())

    def locate(self, viewer: Viewer, uuid: UUID) -> tuple[int, str, _Point, _Point] | None:
        """An entity's id, its type's key, and the lowest and highest corner of its hitbox."""
        for id, entity in self._entities.items():
            if entity.uuid == uuid.bytes:
                return id, f"minecraft:{entity.type.split()[0]}", *_hitbox(entity, self._position(id, viewer))
        return None

    def enter_world(self, name: str, reader: Reader) -> None:
        if name == "login":
            self._own_id = int.from_bytes(reader.data[reader.offset : reader.offset + 4], signed=True)
        super().enter_world(name, reader)

    def _position(self, id: int, viewer: Viewer) -> _Point:
        """A server does not move a passenger: a client puts it on top of its vehicle."""
        carrier, lift, seen = self._entities[id], 0.0, {id}
        while (id := self._vehicles.get(id, id)) not in seen:
            seen.add(id)
            vehicle = _Entity(b"", _PLAYER, viewer.position) if id == viewer.entity_id else self._entities.get(id)
            if vehicle is None:
                break
            carrier, lift = vehicle, lift + float(vehicle.type.split()[2])
        x, y, z = carrier.position
        return x, y + lift, z

    def _snapshot(self, id: int, entity: _Entity, position: _Point, screen: Screen, tick: int) -> VisibleEntity:
        kind, uuid = entity.type.split()[0], UUID(bytes=entity.uuid)
        values = {name: value for name, value in entity.metadata.items() if value is not UNKNOWN}
        flags, name = values.get("flags", 0), values.get("name")
        custom_name = (plain_text(name) if isinstance(name, str) else name and name.text) or None
        member, label = entity.player_name or str(uuid), entity.player_name
        if label is None and values.get("name_visible"):
            label = custom_name
        is_display = kind.endswith("_display")
        # Only what lives has health. Among those, an armour stand alone shows its name whatever its team or flags.
        lives = entity.player_name is not None or ("health" in values and kind != "interaction")
        hidden = (
            lives and kind != "armor_stand" and not screen.shows_name_tag(member, invisible=flags & _INVISIBLE != 0)
        )
        block = self._protocol.block_state(values.get("block", 0)) if kind == "block_display" else None
        seen = VisibleEntity(
            uuid,
            f"minecraft:{kind}",
            Vec3(*position),
            tick,
            custom_name=custom_name,
            data=MappingProxyType({}),
            health=values.get("health") if lives else None,
            transform=_transform(values) if is_display else None,
            display_text=(values["text"].text if "text" in values else "") if kind == "text_display" else None,
            display_block=BlockStateSnapshot(block) if block else None,
            entity_id=id,
            player_name=entity.player_name,
            name_tag=None if label is None or hidden else screen.decorated(member, label),
            is_invisible=bool(flags & _INVISIBLE),
            is_glowing=bool(flags & _GLOWING),
        )
        unknown = entity.metadata.keys() - values.keys()
        sources = {
            "custom_name": {"name"},
            "name_tag": {"name", "name_visible"} if custom_name else {"name"},
            "is_invisible": {"flags"},
            "is_glowing": {"flags"},
            "transform": {"translation", "scale", "left_rotation", "right_rotation"} if is_display else set(),
        }
        lost = {attribute: _BEHIND_AN_ITEM for attribute, needs in sources.items() if needs & unknown}
        return seen.without({"equipment": _NO_ITEMS, "item": _NO_ITEMS} | lost)

    def _add(self, id: int, uuid: bytes, type: str, position: _Point) -> None:
        name = self._players.name_of(uuid) if type == _PLAYER else None
        # A client drops a player that is not in its list of players.
        if type != _PLAYER or name is not None:
            self._entities[id] = _Entity(uuid, type, position, name)
            check_bound(len(self._entities), MAX_ENTITIES, "entities")

    def _type(self, number: int) -> str:
        return self._protocol.registry_entry("entities", number) or f"unknown_{number} 0 0"

    def _spawn_entity(self, reader: Reader) -> None:
        id, uuid = reader.varint(), reader.take(16)
        if not self._protocol.legacy:
            self._add(id, uuid, self._type(reader.varint()), reader.unpack(">ddd"))
            return
        kind, *position, variant = reader.unpack(">Bddd2xi")
        minecart = _LEGACY_MINECARTS.get(variant, _PLAIN_MINECART)
        type = self._type(minecart if kind == _LEGACY_MINECART else _LEGACY_OBJECTS.get(kind, -kind))
        self._add(id, uuid, "fishing_hook 0.25 0.25" if kind == _LEGACY_FISHING_HOOK else type, tuple(position))

    def _spawn_entity_living(self, reader: Reader) -> None:
        id = reader.varint()
        self._add(id, reader.take(16), self._type(reader.varint()), reader.unpack(">ddd9x"))
        self._set_metadata(id, reader)

    def _named_entity_spawn(self, reader: Reader) -> None:
        id = reader.varint()
        self._add(id, reader.take(16), _PLAYER, reader.unpack(">ddd2x"))
        self._set_metadata(id, reader)

    def _spawn_entity_experience_orb(self, reader: Reader) -> None:
        name = "xp_orb" if self._protocol.legacy else "experience_orb"
        self._add(reader.varint(), bytes(16), f"{name} 0.5 0.5", reader.unpack(">ddd"))

    def _spawn_entity_painting(self, reader: Reader) -> None:
        id, uuid, _title = reader.varint(), reader.take(16), reader.string()
        self._add(id, uuid, "painting 0.5 0.5", tuple(axis + 0.5 for axis in reader.block(legacy=True)))

    def _entity_destroy(self, reader: Reader) -> None:
        for _ in reader.items():
            id = reader.varint()
            self._entities.pop(id, None)
            self._vehicles.pop(id, None)

    def _entity_metadata(self, reader: Reader) -> None:
        self._set_metadata(reader.varint(), reader)

    def _set_metadata(self, id: int, reader: Reader) -> None:
        if id in self._entities:
            self._entities[id].metadata.update(read_metadata(self._protocol, reader))

    def _move(self, reader: Reader) -> None:
        entity = self._entities.get(reader.varint())
        if entity is None:
            return
        steps = reader.varint() >> 1 if self._protocol.number >= V26_3 else 0
        for _ in reader.repeat(steps or 1):
            if steps:
                reader.varint()  # the ticks that this step takes
            (x, y, z), (dx, dy, dz) = entity.position, reader.unpack(">hhh")
            entity.position = x + dx / _STEPS_IN_A_BLOCK, y + dy / _STEPS_IN_A_BLOCK, z + dz / _STEPS_IN_A_BLOCK

    def _sync_entity_position(self, reader: Reader) -> None:
        entity = self._entities.get(reader.varint())
        if entity is None:
            return
        if self._protocol.number >= V26_3 and reader.varint():
            for _ in reader.items():  # a path, with the tick of each point
                entity.position = reader.unpack(">ddd")
                reader.varint()
        else:
            entity.position = reader.unpack(">ddd")

    def _entity_teleport(self, reader: Reader) -> None:
        if entity := self._entities.get(reader.varint()):
            *given, relative = (*reader.unpack(">ddd"), 0) if self._protocol.legacy else reader.unpack(">ddd32xI")
            entity.position = tuple(
                axis + entity.position[bit] * (relative >> bit & 1) for bit, axis in enumerate(given)
            )

    def _entity_velocity(self, reader: Reader) -> None:
        if reader.varint() != self._own_id:
            return
        if self._protocol.number < V1_21_9:
            self.own_velocity = Vec3(*(axis / _SPEEDS_IN_A_BLOCK for axis in reader.unpack(">hhh")))
        else:
            self.own_velocity = _read_packed_vector(reader)

    def _set_passengers(self, reader: Reader) -> None:
        vehicle = reader.varint()
        self._vehicles = {rider: carrier for rider, carrier in self._vehicles.items() if carrier != vehicle}
        riders = [reader.varint() for _ in reader.items()]
        self._vehicles.update((rider, vehicle) for rider in riders if rider in self._entities)


def _transform(values: dict[str, Any]) -> Transform:
    left, right = (Rotation(*values.get(side, (0, 0, 0, 1))) for side in ("left_rotation", "right_rotation"))
    return Transform(Vec3(*values.get("translation", (0, 0, 0))), Vec3(*values.get("scale", (1, 1, 1))), left, right)


def _read_packed_vector(reader: Reader) -> Vec3:
    """Three bits of scale, which a varint may extend, and 15 bits for each axis as a share of that scale."""
    first = reader.byte()
    if not first:
        return Vec3(0, 0, 0)
    second, rest = reader.unpack(">BI")
    packed = rest << 16 | second << 8 | first
    scale = first & 3 | (reader.varint() << 2 if first & 4 else 0)
    return Vec3(*(round((min(packed >> shift & 0x7FFF, 32766) / 16383 - 1) * scale, 4) for shift in (3, 18, 33)))


def _hitbox(entity: _Entity, position: _Point) -> tuple[_Point, _Point]:
    (x, y, z), (width, height) = position, map(float, entity.type.split()[1:])
    return (x - width / 2, y, z - width / 2), (x + width / 2, y + height, z + width / 2)


def _overlaps(hitbox: tuple[_Point, _Point], bounds: tuple[BlockPos, BlockPos]) -> bool:
    """A hitbox that only touches the box is outside it, but one with no size is inside the block that holds it."""
    axes = zip(*hitbox, *bounds, strict=True)
    return all(start < high + 1 and (end > low or start >= low) for start, end, low, high in axes)


HANDLERS: dict[str, Callable[[Entities, Reader], None]] = {
    "spawn_entity": Entities._spawn_entity,
    "spawn_entity_living": Entities._spawn_entity_living,
    "spawn_entity_experience_orb": Entities._spawn_entity_experience_orb,
    "spawn_entity_painting": Entities._spawn_entity_painting,
    "named_entity_spawn": Entities._named_entity_spawn,
    "entity_destroy": Entities._entity_destroy,
    "entity_metadata": Entities._entity_metadata,
    "rel_entity_move": Entities._move,
    "entity_move_look": Entities._move,
    "sync_entity_position": Entities._sync_entity_position,
    "entity_teleport": Entities._entity_teleport,
    "entity_velocity": Entities._entity_velocity,
    "set_passengers": Entities._set_passengers,
}
