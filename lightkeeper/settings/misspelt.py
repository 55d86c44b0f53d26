"""Settings that someone wrote and that will not be read: a misnamed file, table or environment variable."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from lightkeeper.settings.schema import KEYS
from lightkeeper.values.spelling import did_you_mean, near_miss

FILE_NAME = "lightkeeper.toml"
PYPROJECT = "pyproject.toml"

_PREFIX = "LIGHTKEEPER_"
_NAMES = [*(key.upper() for key in KEYS), "SETTINGS"]
_OWN_PREFIX = "LIGHTKEEPER_AGENT_"
_OTHER_FORMAT = re.compile(r"\.?lightkeeper(\.toml)?\.(toml|txt|ya?ml|json|ini|cfg|conf)", re.IGNORECASE)
_HEADER = re.compile(r"^[ \t]*\[+[ \t]*([\w.-]+)", re.MULTILINE)


def misspelt_variables(environment: Mapping[str, str]) -> Iterator[str]:
    """A warning for each variable that resembles a setting's. One that resembles none may be the user's own."""
    for variable in sorted(environment):
        if not variable.upper().startswith("LI") or variable.startswith(_OWN_PREFIX):
            continue
        name = variable.removeprefix(_PREFIX)
        if name == variable:
            meant = near_miss(variable, (_PREFIX + each for each in _NAMES))
            advice = f" Did you mean {meant!r}?" if meant else ""
        else:
            advice = "" if name in _NAMES else did_you_mean(name, _NAMES).replace("'", f"'{_PREFIX}", 1)
        if advice and environment[variable].strip():
            yield f"the environment variable {variable} is not a setting, so it is ignored.{advice}"


def ignored_files(folder: Path, chosen: Path | None) -> Iterator[str]:
    """A warning for each file in `folder` that looks like settings. `chosen` is the file there that is read, if any."""
    with suppress(OSError):
        for name in sorted(os.listdir(folder)):  # noqa: PTH208
            if name == PYPROJECT:
                yield from _ignored_tables(folder / name, chosen)
            elif chosen is None and (_OTHER_FORMAT.fullmatch(name) or _is_near(name, FILE_NAME)):
                yield f"{folder / name} is ignored. Settings are read from a TOML file named {FILE_NAME}: rename it."


def _ignored_tables(file: Path, chosen: Path | None) -> Iterator[str]:
    for header in dict.fromkeys(_HEADER.findall(file.read_text(encoding="utf-8-sig", errors="replace"))):
        first, second = f"{header}.".split(".")[:2]
        if (first, second) == ("tool", "lightkeeper"):
            if chosen != file:
                yield f"[{header}] in {file} is ignored, because {FILE_NAME} is beside it. Keep one of the two."
        elif _is_near(first, "lightkeeper") or (_is_near(first, "tool") and _is_near(second, "lightkeeper")):
            yield f"[{header}] in {file} is ignored. Settings there belong under [tool.lightkeeper]."


def _is_near(name: str, meant: str) -> bool:
    return name == meant or near_miss(name, [meant]) is not None
