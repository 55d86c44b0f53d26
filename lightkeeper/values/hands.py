"""A player's two hands."""

from enum import StrEnum


class Hand(StrEnum):
    """The hand with which a player uses an item, a block or an entity."""

    MAIN_HAND = "main_hand"
    OFF_HAND = "off_hand"
