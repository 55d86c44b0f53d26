"""What the trace of a test needs from the server."""

from typing import TypedDict

from . import Event
from .items import InventoryInfo, MenuInfo


class Slots(TypedDict):
    inventory: InventoryInfo
    menu: MenuInfo | None


class SlotsChanged(TypedDict):
    """A watched bot's inventory or open menu has changed. The agent looks before each echo, and 20 times a second."""

    name: str
    slots: Slots


SLOTS = Event("slots", SlotsChanged)
