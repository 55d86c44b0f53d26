"""The tables of `application`, and those inside the `plugins`, `worlds` and `services` lists."""

import re
from pathlib import PurePosixPath
from typing import Any

from lightkeeper.settings import kinds
from lightkeeper.settings.kinds import FLAG, PATH, PATTERN, TEXT, Kind, Place, check_table, choice, matching
from lightkeeper.settings.model import (
    ApplicationEntry,
    MavenPlugin,
    ModrinthPlugin,
    PathPlugin,
    PluginEntry,
    ServiceEntry,
    SourcePlugin,
    UrlPlugin,
    WorldEntry,
)
from lightkeeper.values.changes import config_changes
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.worlds import WORLD_NAME, WORLD_NAME_RULE, Environment, WorldType

_FLOATING = re.compile(r"latest(\..*)?|release|.*-snapshot|.*[*\[\](),].*|.*\+", re.IGNORECASE)
_CLASS_NAME = r"[\w$]+(\.[\w$]+)*"
_SERVER_FOLDERS = {"bundler", "cache", "config", "libraries", "logs", "plugins", "versions"}

_ANY_PLUGIN = {
    "rename_to": matching(r'[^/\\:*?"<>|]+\.jar', "a file name that ends in .jar, with no folder"),
    "only_on": choice("minestom", "bukkit"),
}
_SOURCES: dict[str, tuple[type[PluginEntry], dict[str, Kind]]] = {
    "path": (PathPlugin, {"path": PATTERN}),
    "source": (SourcePlugin, {"source": PATH}),
    "maven": (MavenPlugin, {"maven": TEXT, "transitive": FLAG}),
    "modrinth": (
        ModrinthPlugin,
        {
            "modrinth": matching(r"\w[\w.+-]*", "a project's slug or id, such as 'luckperms'"),
            "version": TEXT,
            "loader": matching(r"[\w-]+", "a loader's name, such as 'paper'", str.lower),
            "game_version": TEXT,
        },
    ),
    "url": (
        UrlPlugin,
        {
            "url": matching(kinds.URL_PATTERN, "an http or https address"),
            "sha256": matching(r"[0-9a-fA-F]{64}", "64 hexadecimal digits", str.lower),
        },
    ),
}
_PLUGIN_KEYS = _ANY_PLUGIN | {key: kind for _, own in _SOURCES.values() for key, kind in own.items()}
_WORLD_KEYS = {
    "name": matching(WORLD_NAME.pattern, WORLD_NAME_RULE),
    "path": PATH,
    "folder": Kind(lambda value, place: PurePosixPath(PATTERN.check(value, place)).as_posix()),
    "load_on_startup": FLAG,
    "type": choice(*WorldType),
    "environment": choice(*Environment),
    "seed": kinds.integer(-(2**63), 2**63 - 1),
}


def _check_plugin(value: object, place: Place) -> tuple[PluginEntry, str | None]:
    """The entry, and the only family of servers that it is for, if it names one."""
    path = value.get("path") if isinstance(value, dict) else value
    if isinstance(path, str) and path.endswith((".py", ".mcdr", ".pyz")):
        raise place.error(
            "is not a Java plugin. List an MCDReforged plugin under mcdr_plugins,"
            " and one that takes a Platform in its test class: plugins = [my_plugin]."
        )
    if isinstance(value, str):
        raise place.wrong(value, "a table", f'Write {{ path = "{value}" }}.')
    table = check_table(value, _PLUGIN_KEYS, place)
    sources = [key for key in _SOURCES if key in table]
    if len(sources) != 1:
        raise place.error(f"needs exactly one of {', '.join(_SOURCES)}. It has {' and '.join(sources) or 'none'}.")
    entry_type, own = _SOURCES[sources[0]]
    for key in table:
        if key not in own | _ANY_PLUGIN:
            raise place.at(key).error(f"does not apply to a {sources[0]} plugin. Remove it.")
    if "url" in table:
        _require(table, "sha256", place, "A download is only used if its hash is known.")
    if "modrinth" in table:
        _require(table, "version", place, "Name an exact version, so that every run tests the same jar.")
        _refuse_floating(table["version"], place.at("version"), only_words=True)
    if "maven" in table:
        _check_maven(table, place)
    only_on = table.pop("only_on", None)
    return entry_type(**table), only_on


def _check_maven(table: dict[str, Any], place: Place) -> None:
    parts = table["maven"].split(":")
    if len(parts) > 2:
        _refuse_floating(parts[2], place.at("maven"), only_words=False)
    if len(parts) not in (3, 4) or not all(re.fullmatch(r"\w[\w.+-]*", part, re.ASCII) for part in parts):
        raise place.at("maven").wrong(table["maven"], "group:artifact:version, and optionally :classifier")
    if table.get("transitive") and "rename_to" in table:
        raise place.error(
            "is transitive, so it has several jars and rename_to cannot name them. Remove one of the two."
        )


def _refuse_floating(version: str, place: Place, *, only_words: bool) -> None:
    # Modrinth's version numbers are free text: there, "2.1-SNAPSHOT" and "1.21+" each name one fixed upload.
    if version.lower() in ("latest", "release", "*") if only_words else _FLOATING.fullmatch(version):
        raise place.error(f"has the floating version {version!r}. Name an exact one, so that every run is the same.")


def _require(table: dict[str, Any], key: str, place: Place, advice: str) -> None:
    if key not in table:
        raise place.error(f"has no {key}. {advice}")


def _check_world(value: object, place: Place) -> WorldEntry:
    table = check_table(value, _WORLD_KEYS, place)
    for key in ("name", "path"):
        _require(table, key, place, 'A world looks like { name = "arena", path = "tests/arena.zip" }.')
    if table["name"].lower() in _SERVER_FOLDERS:
        raise place.at("name").error(f"is {table['name']!r}, a folder that the server uses itself. Choose another.")
    return WorldEntry(**table)


def _check_worlds(value: object, place: Place) -> tuple[WorldEntry, ...]:
    worlds: tuple[WorldEntry, ...] = kinds.list_of(Kind(_check_world)).check(value, place)
    names = [world.name.lower() for world in worlds]
    for name in names:
        if names.count(name) > 1:
            raise place.error(f"has two named {name!r}. Give each its own name.")
    return worlds


def _check_answers(value: object, place: Place) -> tuple[tuple[str, object], ...]:
    if not isinstance(value, dict):
        raise place.wrong(value, 'a table of methods, such as { getName = "Test" }')
    for method, answer in value.items():
        if not isinstance(answer, str | int | float):
            raise place.at(method).wrong(answer, "text, a number, true or false")
    return tuple(value.items())


def _check_service(value: object, place: Place) -> ServiceEntry:
    if isinstance(value, str):
        raise place.wrong(value, "a table", f'Write {{ interface = "{value}" }}.')
    keys = {"interface": matching(_CLASS_NAME, "an interface with its package"), "answers": Kind(_check_answers)}
    table = check_table(value, keys, place)
    _require(table, "interface", place, 'A service looks like { interface = "net.milkbowl.vault.economy.Economy" }.')
    return ServiceEntry(**table)


def _check_library(value: object, place: Place) -> str | MavenPlugin:
    if not isinstance(value, dict):
        return str(PATTERN.check(value, place))
    table = check_table(value, _SOURCES["maven"][1], place)
    _require(table, "maven", place, 'A library is a path in quotes, or { maven = "group:artifact:version" }.')
    _check_maven(table, place)
    return MavenPlugin(**table)


def _check_libraries(value: object, place: Place) -> object:
    return kinds.list_of(Kind(_check_library)).check([value] if isinstance(value, str) else value, place)


def _check_application(value: object, place: Place) -> ApplicationEntry:
    if isinstance(value, str):
        raise place.wrong(value, "a table", f'Write {{ path = "{value}" }}.')
    keys = {
        "path": PATTERN,
        "source": PATH,
        "main": matching(_CLASS_NAME, 'a class with its package, such as "lobby.Main"'),
        "libraries": Kind(_check_libraries),
        "args": kinds.list_of(TEXT),
        "files": kinds.list_of(PATH),
    }
    table = check_table(value, keys, place)
    if ("path" in table) == ("source" in table):
        raise place.error("needs exactly one of path, for a jar or classes, and source, for Java sources.")
    if "source" in table:
        _require(table, "main", place, 'Name the class that has the main method, as main = "lobby.Main".')
    return ApplicationEntry(**table)


def _check_config(value: object, place: Place) -> object:
    try:
        return config_changes(value)
    except InvalidArgumentError as error:
        raise place._replace(key="").error(str(error)) from None


CONFIG = Kind(_check_config, None)
APPLICATION = Kind(_check_application, None)
PLUGINS = kinds.list_of(Kind(_check_plugin))
SERVICES = kinds.list_of(Kind(_check_service))
WORLDS = Kind(_check_worlds, None)
