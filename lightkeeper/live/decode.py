"""The agent's replies as frozen values."""

from types import MappingProxyType
from uuid import UUID

from ..values.blocks import BlockStateSnapshot
from ..values.chat import plain_text
from ..values.entities import EntitySnapshot
from ..values.events import CapturedEventSnapshot, Dropped, EnumValue, EventValue, Reference
from ..values.geometry import Rotation, Transform, Vec3
from ..values.items import EquipmentSlot, InventorySnapshot, ItemSnapshot, MenuSnapshot
from ..values.players import GameMode, PlayerSnapshot
from ..values.server import ServerErrorSnapshot, ServerPluginSnapshot, Severity
from ..values.worlds import Environment, Weather, WorldSnapshot, WorldType
from .link import Json


def error(json: Json) -> ServerErrorSnapshot:
    return ServerErrorSnapshot(
        **json | {"severity": Severity(json["severity"]), "stack_trace": tuple(json["stack_trace"])}
    )


def plugin(json: Json) -> ServerPluginSnapshot:
    return ServerPluginSnapshot(**json | {"authors": tuple(json["authors"])})


def world(name: str, json: Json) -> WorldSnapshot:
    return WorldSnapshot(
        name,
        WorldType(json["world_type"]),
        Environment(json["environment"]),
        json["seed"],
        Vec3(*json["spawn"]),
        json["time"],
        Weather(json["weather"]),
    )


def player(json: Json) -> PlayerSnapshot:
    return PlayerSnapshot(**json | {"position": Vec3(*json["position"]), "game_mode": GameMode(json["game_mode"])})


def item(json: Json) -> ItemSnapshot:
    return ItemSnapshot(
        **json
        | {
            "display_name": plain_text(json["display_name"]),
            "lore": tuple(map(plain_text, json["lore"])),
            "enchantments": MappingProxyType(json["enchantments"]),
            "data": MappingProxyType(json["data"]),
        }
    )


def inventory(json: Json) -> InventorySnapshot:
    return InventorySnapshot(tuple(map(item, json["items"])), json["held_slot"], json["capacity"])


def menu(json: Json) -> MenuSnapshot:
    if json is None:
        return MenuSnapshot()
    cursor = item(json["cursor"]) if json.get("cursor") else None
    return MenuSnapshot(True, plain_text(json["title"]), json["size"], tuple(map(item, json["items"])), cursor)


def entity(json: Json) -> EntitySnapshot:
    return EntitySnapshot(
        UUID(json["uuid"]),
        json["type_key"],
        Vec3(*json["position"]),
        json["tick"],
        custom_name=_text(json.get("custom_name")),
        data=MappingProxyType(json["data"]),
        health=json.get("health"),
        equipment=MappingProxyType({EquipmentSlot(slot): item(worn) for slot, worn in json["equipment"].items()}),
        transform=_transform(json["transform"]) if json.get("transform") else None,
        display_text=_text(json.get("display_text")),
        display_block=BlockStateSnapshot(json["display_block"]) if json.get("display_block") else None,
        item=item(json["item"]) if json.get("item") else None,
    )


def event(json: Json) -> CapturedEventSnapshot:
    return CapturedEventSnapshot(json["class"], json["tick"], _fields(json["values"]))


def _text(text: str | None) -> str | None:
    return text and plain_text(text)


def _transform(json: Json) -> Transform:
    rotations = Rotation(*json["left_rotation"]), Rotation(*json["right_rotation"])
    return Transform(Vec3(*json["translation"]), Vec3(*json["scale"]), *rotations)


def _fields(json: Json) -> MappingProxyType[str, EventValue]:
    return MappingProxyType({name: _value(value) for name, value in json.items()})


def _value(json: Json) -> EventValue:
    match json:
        case list():
            return tuple(map(_value, json))
        case {"fields": fields}:
            return _fields(fields)
        case {"uuid": text}:
            return UUID(text)
        case {"vec": axes}:
            return Vec3(*axes)
        case {"enum": class_name, "name": name}:
            return EnumValue(class_name, name)
        case {"ref": class_name, "id": identity}:
            return Reference(class_name, identity)
        case {"dropped": runtime_type, "accessor": accessor}:
            return Dropped(accessor, runtime_type)
    scalar: EventValue = json
    return scalar
