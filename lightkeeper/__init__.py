"""Test Minecraft server plugins from Python."""

from typing import TYPE_CHECKING

from .values.lazy import lazy_exports

if TYPE_CHECKING:
    from .assertions.entry import assert_that
    from .assertions.waits import consistently, eventually, wait_until
    from .case import LightkeeperTestCase, fresh_server, requires, start, tags
    from .handles.bots import Bots
    from .handles.events import EventCapture, Events
    from .handles.log import ServerErrors
    from .handles.menu import Menu
    from .handles.packets import Packets
    from .handles.permissions import Permissions
    from .handles.player import Player
    from .handles.server import Server
    from .handles.world import BlockRef, EntityQuery, World
    from .handles.worlds import Worlds
    from .values.blocks import BlockSpec, BlockStateSnapshot
    from .values.capability import Capability
    from .values.chat import ChatComponentSnapshot, ClickAction
    from .values.entities import EntitySnapshot
    from .values.errors import (
        BotJoinDeniedError,
        BotJoinTimeoutError,
        InvalidArgumentError,
        LightkeeperError,
        MalformedDataError,
        PlayerUnavailableError,
        ProvisionError,
        ServerUnavailableError,
        SettingsError,
        SetupError,
        StartupError,
        Unavailable,
        UnsupportedError,
        WaitTimeoutError,
    )
    from .values.events import CapturedEventSnapshot, Dropped, EnumValue, Reference
    from .values.geometry import BlockPos, Face, Rotation, Transform, Vec3
    from .values.items import Button, EquipmentSlot, InventorySnapshot, Item, ItemSnapshot, MenuSnapshot
    from .values.players import DropResult, GameMode, InteractionResult, PlayerSnapshot
    from .values.screen import BossBar, Packet, Sidebar, SidebarLine, Sound, Title
    from .values.server import CommandResult, Phase, ServerErrorSnapshot, ServerPluginSnapshot, Severity
    from .values.worlds import Environment, Weather, WorldSnapshot, WorldType
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            ".assertions.entry": "assert_that",
            ".assertions.waits": "consistently eventually wait_until",
            ".case": "LightkeeperTestCase fresh_server requires start tags",
            ".handles.bots": "Bots",
            ".handles.events": "EventCapture Events",
            ".handles.log": "ServerErrors",
            ".handles.menu": "Menu",
            ".handles.packets": "Packets",
            ".handles.permissions": "Permissions",
            ".handles.player": "Player",
            ".handles.server": "Server",
            ".handles.world": "BlockRef EntityQuery World",
            ".handles.worlds": "Worlds",
            ".values.blocks": "BlockSpec BlockStateSnapshot",
            ".values.capability": "Capability",
            ".values.chat": "ChatComponentSnapshot ClickAction",
            ".values.entities": "EntitySnapshot",
            ".values.errors": (
                "BotJoinDeniedError BotJoinTimeoutError InvalidArgumentError LightkeeperError MalformedDataError "
                "PlayerUnavailableError ProvisionError ServerUnavailableError SettingsError SetupError "
                "StartupError Unavailable UnsupportedError WaitTimeoutError"
            ),
            ".values.events": "CapturedEventSnapshot Dropped EnumValue Reference",
            ".values.geometry": "BlockPos Face Rotation Transform Vec3",
            ".values.items": "Button EquipmentSlot InventorySnapshot Item ItemSnapshot MenuSnapshot",
            ".values.players": "DropResult GameMode InteractionResult PlayerSnapshot",
            ".values.screen": "BossBar Packet Sidebar SidebarLine Sound Title",
            ".values.server": "CommandResult Phase ServerErrorSnapshot ServerPluginSnapshot Severity",
            ".values.worlds": "Environment Weather WorldSnapshot WorldType",
        },
    )

__all__ = [
    "BlockPos",
    "BlockRef",
    "BlockSpec",
    "BlockStateSnapshot",
    "BossBar",
    "BotJoinDeniedError",
    "BotJoinTimeoutError",
    "Bots",
    "Button",
    "Capability",
    "CapturedEventSnapshot",
    "ChatComponentSnapshot",
    "ClickAction",
    "CommandResult",
    "DropResult",
    "Dropped",
    "EntityQuery",
    "EntitySnapshot",
    "EnumValue",
    "Environment",
    "EquipmentSlot",
    "EventCapture",
    "Events",
    "Face",
    "GameMode",
    "InteractionResult",
    "InvalidArgumentError",
    "InventorySnapshot",
    "Item",
    "ItemSnapshot",
    "LightkeeperError",
    "LightkeeperTestCase",
    "MalformedDataError",
    "Menu",
    "MenuSnapshot",
    "Packet",
    "Packets",
    "Permissions",
    "Phase",
    "Player",
    "PlayerSnapshot",
    "PlayerUnavailableError",
    "ProvisionError",
    "Reference",
    "Rotation",
    "Server",
    "ServerErrorSnapshot",
    "ServerErrors",
    "ServerPluginSnapshot",
    "ServerUnavailableError",
    "SettingsError",
    "SetupError",
    "Severity",
    "Sidebar",
    "SidebarLine",
    "Sound",
    "StartupError",
    "Title",
    "Transform",
    "Unavailable",
    "UnsupportedError",
    "Vec3",
    "WaitTimeoutError",
    "Weather",
    "World",
    "WorldSnapshot",
    "WorldType",
    "Worlds",
    "assert_that",
    "consistently",
    "eventually",
    "fresh_server",
    "requires",
    "start",
    "tags",
    "wait_until",
]


def __dir__() -> list[str]:
    return __all__
