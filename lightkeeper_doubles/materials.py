"""The default server's items and blocks, so that the fake refuses a name that the server would refuse.

tools/generate-materials.js makes the table from the npm package minecraft-data.
"""

import json
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from lightkeeper.values.arguments import short
from lightkeeper.values.blocks import BlockSpec, BlockStateSnapshot
from lightkeeper.values.components import plain_text
from lightkeeper.values.errors import InvalidArgumentError, UnsupportedError
from lightkeeper.values.items import Item, ItemSnapshot

T = TypeVar("T")

AIR = "minecraft:air"
_NO_SLOT = -1
_GLINTING = {
    "enchanted_book",
    "enchanted_golden_apple",
    "experience_bottle",
    "nether_star",
    "written_book",
    "end_crystal",
    "debug_stick",
}


@cache
def _table() -> dict[str, Any]:
    table: dict[str, Any] = json.loads(Path(__file__).with_name("materials.json").read_bytes())
    for kind in ("items", "blocks"):
        table[kind] = {f"minecraft:{name}": facts for facts, names in table[kind] for name in names.split()}
    for kind in ("enchantments", "unbreakable"):
        table[kind] = dict.fromkeys(f"minecraft:{name}" for name in table[kind].split())
    return table


def minecraft_version() -> str:
    """The version whose blocks and items the fake has."""
    return str(_table()["version"])


def _look_up(known: Mapping[str, T], name: str, kind: str) -> T:
    if name not in known:
        raise InvalidArgumentError(f"{name!r} is not {kind} of Minecraft {minecraft_version()}. Check its spelling.")
    return known[name]


def keys(kind: str) -> Collection[str]:
    """The keys of all `items`, `blocks` or `enchantments`."""
    known: Collection[str] = _table()[kind]
    return known


def stack_limit(stack: ItemSnapshot) -> int:
    """How many of these fit in one slot."""
    return int(_table()["items"][stack.material_key][0])


def is_unbreakable(block: BlockStateSnapshot) -> bool:
    """Whether only creative mode can break it."""
    return block.material_key in _table()["unbreakable"]


def stack_of(item: Item) -> ItemSnapshot:
    """The stack that a server would make of `item`, in no slot yet."""
    if item.material_key == AIR:
        raise InvalidArgumentError("air is not an item. Leave the slot out, or empty it with None.")
    _, durability = _look_up(_table()["items"], item.material_key, "an item")
    for enchantment in item.enchantments or ():
        _look_up(_table()["enchantments"], enchantment, "an enchantment")
    if item.potion is not None or item.glint is not None:
        raise UnsupportedError("fake", "choosing an item's potion or glint")
    return ItemSnapshot(
        _NO_SLOT,
        item.material_key,
        item.amount or 1,
        plain_text(item.display_name or ""),
        tuple(map(plain_text, item.lore or ())),
        item.damage or 0,
        durability,
        item.enchantments or {},
        item.data or {},
        item.custom_model_data,
        bool(item.enchantments) or short(item.material_key) in _GLINTING,
        item.skull_owner,
    )


def one_stack_of(item: Item) -> ItemSnapshot:
    """The same, for an item that must fit in one slot."""
    stack = stack_of(item)
    if stack.amount > stack_limit(stack):
        raise InvalidArgumentError(
            f"a slot holds at most {stack_limit(stack)} {stack.material_key}, not {stack.amount}"
        )
    return stack


def state_of(spec: BlockSpec) -> BlockStateSnapshot:
    """The block with every property that `spec` leaves out at its default."""
    allowed = _look_up(_table()["blocks"], spec.material_key, "a block")
    for name, value in spec.properties.items():
        if name not in allowed:
            raise InvalidArgumentError(f"{spec.material_key} has no property {name!r}. It has: {sorted(allowed)}")
        if value not in allowed[name].split():
            raise InvalidArgumentError(f"{name} of {spec.material_key} cannot be {value!r}. It can be: {allowed[name]}")
    properties = {name: spec.properties.get(name, values.split()[0]) for name, values in allowed.items()}
    return BlockStateSnapshot(BlockSpec(spec.material_key, properties).as_string())
