"""A player's NBT, as `data get entity` prints it. It has only the tags whose values the backend knows."""

import re
import struct
from decimal import Decimal
from typing import TypeAlias
from uuid import UUID

from ..values.items import InventorySnapshot, ItemSnapshot
from ..values.players import GameMode, PlayerSnapshot

Tag: TypeAlias = "str | list[Tag] | dict[str, Tag]"
"""A string is a value that is written out already."""

_GAME_TYPES = (GameMode.SURVIVAL, GameMode.CREATIVE, GameMode.ADVENTURE, GameMode.SPECTATOR)
_STORAGE_SLOTS = 36
_TOP_TAGS = {
    "Dimension",
    "Health",
    "Inventory",
    "Pos",
    "Rotation",
    "SelectedItem",
    "SelectedItemSlot",
    "UUID",
    "XpLevel",
    "foodLevel",
    "playerGameType",
}
_STEP = re.compile(r"\.?(\w+)|\[(-?\d+)]")


def player_data(
    player: PlayerSnapshot, unique_id: UUID, dimension: str, inventory: InventorySnapshot
) -> dict[str, Tag]:
    """Return the tags of a player."""
    stored = [item for item in inventory.items if item.slot < _STORAGE_SLOTS]
    held = next((item for item in stored if item.slot == inventory.held_slot), None)
    return {
        "playerGameType": str(_GAME_TYPES.index(player.game_mode)),
        "SelectedItemSlot": str(inventory.held_slot),
        "XpLevel": str(player.level),
        "foodLevel": str(player.food_level),
        "Dimension": f'"{dimension}"',
        "Pos": [f"{_number(each)}d" for each in player.position],
        "Health": _float(player.health),
        "UUID": "[I; {}, {}, {}, {}]".format(*struct.unpack(">4i", unique_id.bytes)),
        "Rotation": [_float(player.yaw), _float(player.pitch)],
        **({"SelectedItem": _item(held)} if held else {}),
        "Inventory": [{"Slot": f"{item.slot}b", **_item(item)} for item in stored],
    }


def is_modelled(path: str) -> bool:
    """Return whether a path stays among the tags that `player_data` can have."""
    steps = _STEP.findall(path)
    names = [name for name, _ in steps if name]
    well_formed = names and not _STEP.sub("", path)
    return bool(well_formed) and names[0] in _TOP_TAGS and all(name in ("Slot", "id", "count") for name in names[1:])


def find(tag: Tag, path: str) -> "Tag | None":
    """Return the tag at a path such as `Inventory[0].id`, or None if there is none."""
    for name, index in _STEP.findall(path):
        if isinstance(tag, dict) and name in tag:
            tag = tag[name]
        elif isinstance(tag, list) and index and -len(tag) <= int(index) < len(tag):
            tag = tag[int(index)]
        else:
            return None
    return tag


def snbt(tag: Tag) -> str:
    """Return a tag as the game prints it."""
    if isinstance(tag, dict):
        return "{" + ", ".join(f"{name}: {snbt(value)}" for name, value in tag.items()) + "}"
    return tag if isinstance(tag, str) else "[" + ", ".join(map(snbt, tag)) + "]"


def _item(item: ItemSnapshot) -> dict[str, Tag]:
    return {"id": f'"{item.material_key}"', "count": str(item.amount)}


def _float(value: float) -> str:
    single = struct.pack("f", value)
    shortest = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return _number(next((each for each in shortest if struct.pack("f", each) == single), value)) + "f"


def _number(value: float) -> str:
    """Write a number as Java does, with an exponent below 0.001 and from ten million on."""
    if value == 0 or 1e-3 <= abs(value) < 1e7:
        return repr(float(value))
    mantissa, exponent = f"{Decimal(repr(float(value))).normalize():E}".split("E")
    return f"{mantissa}{'' if '.' in mantissa else '.0'}E{int(exponent)}"
