"""The agent's replies as frozen values. Each field is copied by name, so the two can change apart."""

import sys
from types import MappingProxyType
from uuid import UUID

from ..values.blocks import BlockStateSnapshot
from ..values.chat import ChatComponentSnapshot, plain_text
from ..values.entities import EntitySnapshot
from ..values.events import CapturedEventSnapshot, Dropped, EnumValue, EventValue, Reference
from ..values.geometry import Rotation, Transform, Vec3
from ..values.items import EquipmentSlot, InventorySnapshot, ItemSnapshot, MenuSnapshot
from ..values.players import Effect, GameMode, PlayerSnapshot
from ..values.screen import SignText
from ..values.server import ServerErrorSnapshot, ServerPluginSnapshot, Severity
from ..values.typed import SIGN_LINES
from ..values.worlds import Environment, Weather, WorldSnapshot, WorldType
from .protocol import Json
from .protocol.blocks import SignInfo
from .protocol.bots import PlayerInfo
from .protocol.captures import CapturedEvent
from .protocol.entities import EntityInfo, TransformInfo
from .protocol.items import InventoryInfo, ItemInfo, MenuInfo, Text
from .protocol.server import LogEntry, PluginInfo
from .protocol.worlds import WorldInfo


def error(json: LogEntry) -> ServerErrorSnapshot:
    return ServerErrorSnapshot(
        severity=Severity(json["severity"]),
        message=json["message"],
        timestamp_millis=json["timestamp_millis"],
        level_name=json["level_name"],
        logger_name=json["logger_name"],
        thread_name=json["thread_name"],
        throwable_class=json["throwable_class"],
        throwable_message=json["throwable_message"],
        stack_trace=tuple(map(sys.intern, json["stack_trace"])),  # A flood of errors repeats its frames.
        _scheduled_at=None if json["scheduled_micros"] is None else json["scheduled_micros"] / 1e6,
    )


def plugin(json: PluginInfo) -> ServerPluginSnapshot:
    return ServerPluginSnapshot(
        json["name"], json["version"], json["is_enabled"], json["description"], tuple(json["authors"])
    )


def world(name: str, json: WorldInfo) -> WorldSnapshot:
    return WorldSnapshot(
        name,
        WorldType(json["world_type"]),
        Environment(json["environment"]),
        json["seed"],
        Vec3(*json["spawn"]),
        json["time"],
        Weather(json["weather"]),
    )


def player(json: PlayerInfo) -> PlayerSnapshot:
    state = json["state"]
    effects = {key: Effect(each["amplifier"], each["ticks"]) for key, each in state["effects"].items()}
    return PlayerSnapshot(
        name=json["name"],
        world=json["world"],
        position=Vec3(*json["position"]),
        yaw=json["yaw"],
        pitch=json["pitch"],
        health=json["health"],
        game_mode=GameMode(json["game_mode"]),
        locale=json["locale"],
        is_op=json["is_op"],
        is_sneaking=json["is_sneaking"],
        is_invulnerable=json["is_invulnerable"],
        is_dead=json["is_dead"],
        food_level=state["food_level"],
        saturation=state["saturation"],
        level=state["level"],
        level_progress=state["level_progress"],
        effects=MappingProxyType(effects),
        can_fly=state["can_fly"],
        is_flying=state["is_flying"],
        velocity=Vec3(*state["velocity"]),
    )


def item(json: ItemInfo) -> ItemSnapshot:
    return ItemSnapshot(
        slot=json["slot"],
        material_key=json["material_key"],
        amount=json["amount"],
        display_name=text(json["display_name"]),
        lore=tuple(map(text, json["lore"])),
        damage=json["damage"],
        max_damage=json["max_damage"],
        enchantments=MappingProxyType(json["enchantments"]),
        data=MappingProxyType(json["data"]),
        custom_model_data=json["custom_model_data"],
        glint=json["glint"],
        skull_owner=json["skull_owner"],
        potion=json["potion"],
    )


def inventory(json: InventoryInfo) -> InventorySnapshot:
    return InventorySnapshot(tuple(map(item, json["items"])), json["held_slot"], json["capacity"])


def sign(json: SignInfo) -> SignText:
    front, back = ((*map(text, side), *[""] * SIGN_LINES)[:SIGN_LINES] for side in (json["front"], json["back"]))
    return SignText(front, back)


def menu(json: MenuInfo, title: str, type: str) -> MenuSnapshot:
    cursor = item(json["cursor"]) if json["cursor"] else None
    return MenuSnapshot(True, title, json["size"], tuple(map(item, json["items"])), cursor, type)


def entity(json: EntityInfo) -> EntitySnapshot:
    return EntitySnapshot(
        UUID(json["uuid"]),
        json["type_key"],
        Vec3(*json["position"]),
        json["tick"],
        custom_name=json["custom_name"] and text(json["custom_name"]),
        data=MappingProxyType(json["data"]),
        health=json.get("health"),
        equipment=MappingProxyType({EquipmentSlot(slot): item(worn) for slot, worn in json["equipment"].items()}),
        transform=_transform(json["transform"]) if json.get("transform") else None,
        display_text=text(json["display_text"]) if "display_text" in json else None,
        display_block=BlockStateSnapshot(json["display_block"]) if json.get("display_block") else None,
        item=item(stack) if (stack := json.get("item")) else None,
    )


def event(json: CapturedEvent) -> CapturedEventSnapshot:
    return CapturedEventSnapshot(json["class"], json["tick"], _fields(json["values"]))


def text(json: Text) -> str:
    """By the same rule as a bot's chat."""
    return plain_text(json) if isinstance(json, str) else str(ChatComponentSnapshot(json["json"]))


def _transform(json: TransformInfo) -> Transform:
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
