"""How a test wants its server to differ from the project's files: changed keys, and added or left-out plugins."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

from .arguments import shown, text
from .errors import InvalidArgumentError

ConfigTable: TypeAlias = Mapping[str, Mapping[str, object]]
"""New values, by a file's path in the server's folder and then by dotted key."""
AddedPlugin: TypeAlias = str | PathLike[str] | Mapping[str, object]
"""The path of a jar or of Java sources, or an entry as under `plugins` in the settings."""

CONFIG_FORMATS = {".yml": "YAML", ".yaml": "YAML", ".json": "JSON", ".toml": "TOML", ".properties": "properties"}
NEW_KEY = "+"
_EXAMPLE = '{"plugins/Shop/config.yml": {"economy.start": 100}}'


@dataclass(frozen=True)
class ConfigChange:
    """One key's new value, which is held as JSON so that it is immutable. `is_new` says that the file may lack it."""

    file: str
    key: str
    encoded: str
    is_new: bool = False

    @property
    def value(self) -> Any:
        return json.loads(self.encoded)


@dataclass(frozen=True)
class PluginChange:
    """Plugins to leave out, by name, and then plugins to add: each a path, or the items of a settings entry."""

    without: tuple[str, ...] = ()
    added: tuple[str | tuple[tuple[str, object], ...], ...] = ()
    root: Path | None = None
    """What the paths are relative to, if not the folder of the settings that the server was started with."""

    def __bool__(self) -> bool:
        return bool(self.without or self.added)


def config_changes(table: object) -> tuple[ConfigChange, ...]:
    """The changes in a `ConfigTable`. A nested table is the same as dotted keys, so it replaces no whole section."""
    if not isinstance(table, Mapping):
        raise InvalidArgumentError(f"config must be a table by file and then by key, as {_EXAMPLE}, not {shown(table)}")
    changes: list[ConfigChange] = []
    for name, keys in table.items():
        file = _config_file(name)
        if not isinstance(keys, Mapping):
            raise InvalidArgumentError(f"config for {file} must be a table of keys and values, not {shown(keys)}")
        changes += _flattened(file, keys, "", is_new=False)
    return tuple(changes)


def plugin_change(add_plugins: Sequence[AddedPlugin], without_plugins: Sequence[str]) -> PluginChange:
    names = tuple(text(name, "a name in without_plugins") for name in _listed(without_plugins))
    return PluginChange(names, tuple(map(_added_plugin, _listed(add_plugins))))


def _listed(values: object) -> Sequence[object]:
    return values if isinstance(values, list | tuple) else [values]


def _added_plugin(plugin: object) -> str | tuple[tuple[str, object], ...]:
    if isinstance(plugin, str | PathLike):
        return text(fspath(plugin), "a path in add_plugins")
    if isinstance(plugin, Mapping) and all(isinstance(value, str | bool | PathLike) for value in plugin.values()):
        return tuple((key, fspath(value) if isinstance(value, PathLike) else value) for key, value in plugin.items())
    advice = " A Python plugin goes in `plugins`." if callable(plugin) else ""
    raise InvalidArgumentError(
        f'add_plugins takes paths, or entries such as {{"maven": "group:artifact:1.0"}}, not {shown(plugin)}.{advice}'
    )


def _config_file(name: object) -> str:
    written = text(fspath(name) if isinstance(name, PathLike) else name, "the path of a file in config")
    path = PurePosixPath(written.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in written or not written.isprintable():
        raise InvalidArgumentError(
            f"config names {shown(written)}, which is not a path inside the server's folder. "
            "Write it as plugins/Shop/config.yml."
        )
    if path.suffix.lower() not in CONFIG_FORMATS:
        raise InvalidArgumentError(
            f"config names {shown(written)}, which does not end in {', '.join(CONFIG_FORMATS)}. "
            'Name the file first, in quotes, as "plugins/Shop/config.yml". A file of another format goes in an overlay.'
        )
    return path.as_posix()


def _flattened(file: str, keys: Mapping[object, object], prefix: str, *, is_new: bool) -> Iterator[ConfigChange]:
    for name, value in keys.items():
        written = str(name) if type(name) is int else text(name, f"a key of {file}")
        key, new = prefix + written.removeprefix(NEW_KEY), is_new or written.startswith(NEW_KEY)
        if "" in key.split("."):
            raise InvalidArgumentError(f"the key {shown(key)} of {file} has an empty part. Put one dot between parts.")
        if isinstance(value, Mapping) and value:
            yield from _flattened(file, value, f"{key}.", is_new=new)
            continue
        try:
            yield ConfigChange(file, key, json.dumps(value, allow_nan=False), new)
        except (TypeError, ValueError):
            raise InvalidArgumentError(
                f"{key} in {file} must be text, a finite number, true, false, None, a list or a table, "
                f"not {shown(value)}"
            ) from None
