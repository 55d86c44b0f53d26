"""What the trace of a test needs from the server."""

from typing import TypedDict

from . import Event
from .items import InventoryInfo, MenuInfo


class Slots(TypedDict):
    inventory: InventoryInfo
    menu: MenuInfo | None


class SlotsChanged(TypedDict):
    """A watched bot's inventory or open menu has changed. The agent looks before each echo, and 20 times a second.

    `micros` is when it looked, since the epoch: the echo takes another connection, and may arrive first.
    """

    name: str
    slots: Slots
    micros: int


SLOTS = Event("slots", SlotsChanged)
