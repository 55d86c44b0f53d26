"""Finding and reading the settings file."""

import os
import re
import tomllib
from pathlib import Path
from typing import Any

from lightkeeper.settings.kinds import BACKSLASH_ADVICE
from lightkeeper.settings.misspelt import FILE_NAME as FILE_NAME
from lightkeeper.settings.misspelt import PYPROJECT, ignored_files, misspelt_variables
from lightkeeper.settings.model import Settings
from lightkeeper.settings.schema import parse
from lightkeeper.values.errors import SettingsError
from lightkeeper.values.suspicion import warn

_MAX_BYTES = 1 << 20


def load(start: Path | None = None) -> Settings:
    """Read the nearest settings at or above `start`, else at or above the working directory, else the defaults.

    LIGHTKEEPER_SETTINGS names a file outright, and LIGHTKEEPER_<NAME> overrides one setting. A file, table or variable
    that is ignored because of its spelling gives a LightkeeperWarning.
    """
    settings, ignored = read(start)
    for message in ignored:
        warn(message)
    return settings


def read(start: Path | None = None) -> tuple[Settings, list[str]]:
    """What `load` gives, and the warnings that it would give."""
    ignored = list(misspelt_variables(os.environ))
    file, table = _find(start, ignored)
    settings = parse(table, file.parent if file else Path.cwd(), file=file, environment=os.environ)
    return settings, list(dict.fromkeys(ignored))


def file_in(folder: Path) -> Path | None:
    """The settings file directly in `folder`, if there is one."""
    if (folder / FILE_NAME).is_file():
        return folder / FILE_NAME
    pyproject = folder / PYPROJECT
    return pyproject if pyproject.is_file() and _table_in(pyproject) is not None else None


def _find(start: Path | None, ignored: list[str]) -> tuple[Path | None, object]:
    if named := os.environ.get("LIGHTKEEPER_SETTINGS"):
        file = Path(named).resolve()
        if not file.is_file():
            raise SettingsError(f"LIGHTKEEPER_SETTINGS names {file}, which is not a file. Correct it, or unset it.")
        if (table := _table_in(file)) is None:
            raise SettingsError(f"LIGHTKEEPER_SETTINGS names {file}, which has no [tool.lightkeeper] table. Add one.")
        return file, table
    for first in (start.resolve(), Path.cwd()) if start else (Path.cwd(),):
        for folder in (first, *first.parents):
            found = file_in(folder)
            ignored += ignored_files(folder, found)
            if found:
                return found, _table_in(found)
    return None, {}


def _table_in(file: Path) -> object:
    """The settings in `file`, or None for a pyproject.toml that has none."""
    try:
        with file.open("rb") as stream:
            content = stream.read(_MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{file} cannot be read: {error.strerror}.") from None
    if file.name != PYPROJECT:
        return _decode(file, content)
    # Another project's file may be above ours. Its mistakes are not ours to report.
    tools = _decode(file, content).get("tool") if b"lightkeeper" in content else None
    return tools.get("lightkeeper") if isinstance(tools, dict) else None


def _decode(file: Path, content: bytes) -> dict[str, Any]:
    if len(content) > _MAX_BYTES:
        raise SettingsError(f"{file} is larger than 1 MiB, the limit for a settings file. Is it the right file?")
    try:
        text = content.decode("utf-8-sig")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise SettingsError(f"{file} is not UTF-8, which TOML requires. Save it again as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        number = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(number[1]) - 1 if number else -1].rstrip("\r")
        advice = BACKSLASH_ADVICE if "\\" in line else 'Write key = value, with text in straight "quotes".'
        # Escapes show what an editor hides, such as a no-break space or a curly quote.
        raise SettingsError(f"{file} is not valid TOML: {error}.\n  The line is {line[:120]!a}\n{advice}") from None
