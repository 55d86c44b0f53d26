"""Reading a file or its default, setting its keys, and writing it back."""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from ..values.changes import CONFIG_FORMATS, NEW_KEY, ConfigChange
from ..values.errors import SettingsError
from ..values.spelling import did_you_mean, near_miss
from ..values.suspicion import warn
from .outline import Document, Node, find

DefaultFiles: TypeAlias = Mapping[str, Callable[[], bytes]]
"""What the plugins' jars hold, by the path that each file would have in the server's folder."""

_MOST_BYTES = 1 << 20
# A server adds what these lack, so their keys are not known before it has started.
_SERVER_FILE = re.compile(r"server\.properties|(bukkit|spigot|purpur|commands|config/(paper-.*|glowstone))\.yml")


def apply(folder: Path, changes: Sequence[ConfigChange], defaults: DefaultFiles) -> None:
    """Set the keys in order. A file that `folder` lacks starts as its default, or else empty.

    A key that is in neither the file nor its default warns. Raises SettingsError, and then has changed no file.
    """
    try:
        contents = {
            name: _changed(folder, name, [change for change in changes if change.file == name], defaults)
            for name in dict.fromkeys(change.file for change in changes)
        }
        for name, content in contents.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise SettingsError(f"config cannot change a file: {error}. Check its path.") from error


def _changed(folder: Path, name: str, changes: Sequence[ConfigChange], defaults: DefaultFiles) -> bytes:
    exists = (folder / name).exists()
    if exists:
        with (folder / name).open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1)
    else:
        content = defaults[name]() if name in defaults else b""
    is_known = exists or name in defaults or bool(_SERVER_FILE.fullmatch(name))
    if not is_known and not all(change.is_new for change in changes):
        others = [path.relative_to(folder).as_posix() for path in folder.rglob(f"*{PurePosixPath(name).suffix}")]
        warn(
            f"config changes {name}, which is neither in the server's folder nor in a plugin's jar, so it gets only "
            f"those keys.{did_you_mean(name, [*defaults, *others])} "
            f'For a new file, begin each key with "{NEW_KEY}".'
        )
    text = _decoded(name, content)
    for change in changes:
        document = _parsed(name, text)
        match = find(document.root, change.key.split("."))
        try:
            if match.missing and match.node.kind in ("list", "value") and _format_of(name) != "properties":
                what = "a single value" if match.node.kind == "value" else f"a list of {len(match.node.children)}"
                raise ValueError(f"{'.'.join(match.path) or 'the file'} is {what}, and has no {match.missing[0]!r}")
            text = document.with_value(match, change.value)
        except ValueError as error:
            raise SettingsError(f"config cannot set {change.key} in {name}: {error}.") from None
        if match.missing and is_known and not change.is_new:
            _warn_of_unknown_key(change, document.root, defaults)
    return text.replace("\n", "\r\n" if b"\r\n" in content else "\n").encode(errors="surrogateescape")


def _warn_of_unknown_key(change: ConfigChange, root: Node, defaults: DefaultFiles) -> None:
    name, known = change.file, set(root.dotted_keys())
    if name in defaults:  # An overlay's file may be partial, since Bukkit falls back on the default.
        known.update(_parsed(name, _decoded(name, defaults[name]())).root.dotted_keys())
    if change.key not in known and (near_miss(change.key, known) or not _SERVER_FILE.fullmatch(name)):
        warn(
            f"{name} has no key {change.key!r}, so config adds it.{did_you_mean(change.key, known)} "
            f'For a new key, write "{NEW_KEY}{change.key}".'
        )


def _format_of(name: str) -> str:
    return CONFIG_FORMATS[PurePosixPath(name).suffix.lower()]


def _decoded(name: str, content: bytes) -> str:
    if len(content) > _MOST_BYTES:
        raise SettingsError(f"{name} is larger than 1 MiB, the limit for config. Change it in an overlay instead.")
    # A properties file may be Latin-1. Its other lines are written back as the bytes that they were.
    errors = "surrogateescape" if _format_of(name) == "properties" and b"\0" not in content else "strict"
    try:
        return re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", errors))
    except UnicodeDecodeError as error:
        raise SettingsError(f"config cannot change {name}, which is not UTF-8: {error}. Save it as UTF-8.") from None


def _parsed(name: str, text: str) -> Document:
    try:
        return _parser(_format_of(name))(text)
    except (ValueError, RecursionError) as error:
        raise SettingsError(f"config cannot change {name}, which is not valid {_format_of(name)}:\n{error}") from None


def _parser(file_format: str) -> Callable[[str], Document]:
    """Each library is imported only by a run that needs it."""
    if file_format == "YAML":
        from .yaml_document import YamlDocument

        return YamlDocument
    if file_format == "TOML":
        from .toml_document import TomlDocument

        return TomlDocument
    if file_format == "JSON":
        from .json_document import JsonDocument

        return JsonDocument
    from .properties_document import PropertiesDocument

    return PropertiesDocument
