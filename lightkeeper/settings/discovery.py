"""Finding and reading the settings file."""

import os
import tomllib
from pathlib import Path
from typing import Any

from lightkeeper.settings.kinds import BACKSLASH_ADVICE
from lightkeeper.settings.model import Settings
from lightkeeper.settings.schema import parse
from lightkeeper.values.errors import SettingsError

FILE_NAME = "lightkeeper.toml"
_PYPROJECT = "pyproject.toml"
_MAX_BYTES = 1 << 20


def load(start: Path | None = None) -> Settings:
    """Read the nearest settings at or above `start`, else at or above the working directory, else the defaults.

    LIGHTKEEPER_SETTINGS names a file outright, and LIGHTKEEPER_<NAME> overrides one setting.
    """
    file, table = _find(start)
    return parse(table, file.parent if file else Path.cwd(), file=file, environment=os.environ)


def _find(start: Path | None) -> tuple[Path | None, object]:
    if named := os.environ.get("LIGHTKEEPER_SETTINGS"):
        file = Path(named).resolve()
        if not file.is_file():
            raise SettingsError(f"LIGHTKEEPER_SETTINGS names {file}, which is not a file. Correct it, or unset it.")
        if (table := _table_in(file)) is None:
            raise SettingsError(f"LIGHTKEEPER_SETTINGS names {file}, which has no [tool.lightkeeper] table. Add one.")
        return file, table
    for first in (start.resolve(), Path.cwd()) if start else (Path.cwd(),):
        for folder in (first, *first.parents):
            for file in (folder / FILE_NAME, folder / _PYPROJECT):
                if file.is_file() and (table := _table_in(file)) is not None:
                    return file, table
    return None, {}


def _table_in(file: Path) -> object:
    """The settings in `file`, or None for a pyproject.toml that has none."""
    try:
        with file.open("rb") as stream:
            content = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{file} cannot be read: {error.strerror}.") from None
    if file.name != _PYPROJECT:
        return _decode(file, content)
    # Another project's file may be above ours. Its mistakes are not ours to report.
    tools = _decode(file, content).get("tool") if b"lightkeeper" in content else None
    return tools.get("lightkeeper") if isinstance(tools, dict) else None


def _decode(file: Path, content: bytes) -> dict[str, Any]:
    if len(content) > _MAX_BYTES:
        raise SettingsError(f"{file} is larger than 1 MiB, the limit for a settings file. Is it the right file?")
    try:
        return tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise SettingsError(f"{file} is not UTF-8, which TOML requires. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        advice = BACKSLASH_ADVICE if b"\\" in content else 'Text goes in straight "quotes"; true and false do not.'
        raise SettingsError(f"{file} is not valid TOML: {error}. {advice}") from None
