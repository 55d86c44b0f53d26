"""The settings file, found, read and checked."""

from lightkeeper.settings.discovery import FILE_NAME, load
from lightkeeper.settings.model import (
    LATEST_SUPPORTED,
    ApplicationEntry,
    MavenPlugin,
    ModrinthPlugin,
    PathPlugin,
    PluginEntry,
    Settings,
    SourcePlugin,
    UrlPlugin,
    WorldEntry,
)
from lightkeeper.settings.schema import parse

__all__ = [
    "FILE_NAME",
    "LATEST_SUPPORTED",
    "ApplicationEntry",
    "MavenPlugin",
    "ModrinthPlugin",
    "PathPlugin",
    "PluginEntry",
    "Settings",
    "SourcePlugin",
    "UrlPlugin",
    "WorldEntry",
    "load",
    "parse",
]
