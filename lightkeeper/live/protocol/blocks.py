"""Signs and containers."""

from typing import TypedDict

from ...values.geometry import BlockPos
from . import operation
from .items import InventoryInfo, NewItem, Text


class SignInfo(TypedDict):
    """A side may have fewer than four lines."""

    front: list[Text]
    back: list[Text]


@operation("block.sign")
def sign(*, world: str, pos: BlockPos) -> SignInfo:
    """The text of a sign. Refused for any other block."""


@operation("block.set_sign")
def set_sign(*, world: str, pos: BlockPos, lines: list[str], back: bool) -> None:
    """Write four lines on one side of a sign."""


@operation("block.contents")
def contents(*, world: str, pos: BlockPos) -> InventoryInfo:
    """The occupied slots of a container. Refused for any other block."""


@operation("block.set_item")
def set_item(*, world: str, pos: BlockPos, slot: int, item: NewItem | None) -> None:
    """Fill or empty one slot of a container."""


@operation("block.legacy_state")
def legacy_state(*, state: int) -> str:
    """The key of a block that a packet of 1.12.2 gives by number. Refused on later versions."""
