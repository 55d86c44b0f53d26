"""A player's two hands."""

import re
from enum import StrEnum

from .arguments import short


class Hand(StrEnum):
    """The hand with which a player uses an item, a block or an entity."""

    MAIN_HAND = "main_hand"
    OFF_HAND = "off_hand"


# A client tries the off hand only if it expects nothing to come of the main hand.
_BLOCKS = re.compile(
    r"(?!iron_(trap)?door|fletching_table).*(door|fence_gate|button|chest|shulker_box|_bed|sign|anvil|furnace|_table"
    r"|command_block|copper_golem_statue|_shelf|cake|redstone_ore)"
    r"|barrel|beacon|bell|bed_block|brewing_stand|comparator|crafter|daylight_detector|decorated_pot|dispenser"
    r"|dragon_egg|dropper|flower_pot|potted_.*|grindstone|hopper|lectern|lever|loom|note_block|repeater|smoker"
    r"|stonecutter|diode_block_.*|redstone_comparator_.*"
)
_ENTITIES = re.compile(
    r".*(boat|_raft|item_frame|horse|llama|donkey|mule|camel)|(chest_|hopper_|furnace_)?minecart"
    r"|armor_stand|interaction|leash_knot|villager|wandering_trader"
)


def block_takes_empty_hand(material_key: str) -> bool:
    """Whether a client expects a right click with an empty hand to use this block, as it does a door or a chest."""
    return _BLOCKS.fullmatch(short(material_key)) is not None


def entity_takes_empty_hand(type_key: str) -> bool:
    """Whether a client expects a right click with an empty hand to use this entity, as it does a boat or a villager."""
    return _ENTITIES.fullmatch(short(type_key)) is not None
