"""What Python plugin code is written against. A plugin is a callable that takes a `Platform`."""

from typing import TYPE_CHECKING

from lightkeeper.values.lazy import lazy_exports

if TYPE_CHECKING:
    from .bus import Audience, EventBus, HandlerFailure
    from .commands import Argument, Command
    from .economy import Economy
    from .events import (
        BlockBroken,
        BlockPlaced,
        Cancellable,
        Event,
        MenuClicked,
        MenuClosed,
        MenuOpened,
        PlayerChatted,
        PlayerJoined,
        PlayerQuit,
    )
    from .locales import LocaleMessage
    from .menus import ClickType, Menu
    from .parsers import Choice, CommandError, Integer, Number, OnlinePlayer, Parser, Word
    from .player_data import PlayerData, Section
    from .port import Feature, Platform, Player, Plugin, PluginInfo, Registration, Sender, WrongThreadError
    from .storage import MemoryStorage, Record, SqliteStorage, Storage, StorageError
    from .text import Text
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            ".bus": "Audience EventBus HandlerFailure",
            ".commands": "Argument Command",
            ".economy": "Economy",
            ".events": "BlockBroken BlockPlaced Cancellable Event MenuClicked MenuClosed MenuOpened"
            " PlayerChatted PlayerJoined PlayerQuit",
            ".locales": "LocaleMessage",
            ".menus": "ClickType Menu",
            ".parsers": "Choice CommandError Integer Number OnlinePlayer Parser Word",
            ".player_data": "PlayerData Section",
            ".port": "Feature Platform Player Plugin PluginInfo Registration Sender WrongThreadError",
            ".storage": "MemoryStorage Record SqliteStorage Storage StorageError",
            ".text": "Text",
        },
    )

__all__ = [
    "Argument",
    "Audience",
    "BlockBroken",
    "BlockPlaced",
    "Cancellable",
    "Choice",
    "ClickType",
    "Command",
    "CommandError",
    "Economy",
    "Event",
    "EventBus",
    "Feature",
    "HandlerFailure",
    "Integer",
    "LocaleMessage",
    "MemoryStorage",
    "Menu",
    "MenuClicked",
    "MenuClosed",
    "MenuOpened",
    "Number",
    "OnlinePlayer",
    "Parser",
    "Platform",
    "Player",
    "PlayerChatted",
    "PlayerData",
    "PlayerJoined",
    "PlayerQuit",
    "Plugin",
    "PluginInfo",
    "Record",
    "Registration",
    "Section",
    "Sender",
    "SqliteStorage",
    "Storage",
    "StorageError",
    "Text",
    "Word",
    "WrongThreadError",
]
