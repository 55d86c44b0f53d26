"""The kinds of value that a setting can hold. A value of another type is refused, never coerced."""

import math
import re
import shlex
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lightkeeper.values.errors import SettingsError
from lightkeeper.values.spelling import did_you_mean

_WORDS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
BACKSLASH_ADVICE = "Write paths with forward slashes, or in 'single quotes'."


class Place(NamedTuple):
    """Where a value was written, and the folder that a path there is relative to."""

    origin: str
    base: Path
    key: str = ""

    def at(self, key: str | int) -> "Place":
        step = f"[{key}]" if isinstance(key, int) else f".{key}"
        return self._replace(key=(self.key + step).removeprefix("."))

    def error(self, problem: str) -> SettingsError:
        return SettingsError(f"{self.origin}: {self.key} {problem}" if self.key else f"{self.origin}: {problem}")

    def wrong(self, value: object, expected: str, advice: str = "") -> SettingsError:
        shown = str(value).lower() if isinstance(value, bool) else repr(value)
        return self.error(f"must be {expected}, not {shown[:80]}. {advice}".rstrip())


@dataclass(frozen=True)
class Kind:
    """`check` turns a TOML value into the setting's. `from_text` reads a variable; a list or table has none."""

    check: Callable[[Any, Place], Any]
    from_text: Callable[[str], object] | None = str


def check_table(value: object, kinds: Mapping[str, Kind], place: Place) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise place.wrong(value, "a table, such as { key = value }")
    for key in value:
        if key not in kinds:
            raise place.error(f"has an unknown key, {key!r}.{did_you_mean(key, kinds, always=True)}")
    return {key: kinds[key].check(item, place.at(key)) for key, item in value.items()}


def _check_text(value: object, place: Place) -> str:
    if not isinstance(value, str):
        advice = "" if isinstance(value, list | dict) else 'Put it in quotes: "1.20" is text, and 1.20 is a number.'
        raise place.wrong(value, "text", advice)
    if not value.strip():
        raise place.error("is empty. Give it a value, or remove it.")
    if _CONTROL.search(value):
        raise place.error(f"holds a control character: {value!r}. {BACKSLASH_ADVICE}")
    return value


def _check_flag(value: object, place: Place) -> bool:
    if not isinstance(value, bool):
        raise place.wrong(value, "true or false, without quotes")
    return value


def _check_seconds(value: object, place: Place) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value <= 86400:
        raise place.wrong(value, "a number of seconds above 0 and up to 86400, without quotes")
    return float(value)


def _check_pattern(value: object, place: Place) -> str:
    # Backslashes separate on every system, so that a file written on Windows also works in Linux CI.
    text = _check_text(value, place).replace("\\", "/")
    return f"{Path.home().as_posix()}{text[1:]}" if text.startswith("~/") else text


def _check_command(value: object, place: Place) -> str | None:
    """A line for the system's shell. `false` turns off a command that the file has."""
    if value is False:
        return None
    if not isinstance(value, str | list) or value == []:
        raise place.wrong(value, 'a command, such as "./gradlew assemble", or a list of a program and its arguments')
    if isinstance(value, str):
        return _check_text(value, place).strip()
    from subprocess import list2cmdline

    words = list_of(TEXT).check(value, place)
    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _number_from_text(text: str) -> object:
    for convert in (int, float):
        with suppress(ValueError):
            return convert(text)
    return text


def integer(low: int, high: float = math.inf) -> Kind:
    def check(value: object, place: Place) -> int:
        if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
            bounds = f"from {low} up" if high == math.inf else f"from {low} to {high}"
            raise place.wrong(value, f"a whole number {bounds}, without quotes")
        return value

    return Kind(check, _number_from_text)


def choice(*options: str) -> Kind:
    def check(value: object, place: Place) -> str:
        if not isinstance(value, str) or value.lower() not in options:
            advice = did_you_mean(value, options, always=True).strip() if isinstance(value, str) else ""
            raise place.wrong(value, "one of " + ", ".join(f'"{option}"' for option in options), advice)
        return value.lower()

    return Kind(check)


def matching(pattern: str, expected: str, tidy: Callable[[str], str] = str) -> Kind:
    def check(value: object, place: Place) -> str:
        text = _check_text(value, place).strip()
        if not re.fullmatch(pattern, text):
            raise place.wrong(value, expected)
        return tidy(text)

    return Kind(check)


def list_of(kind: Kind) -> Kind:
    def check(value: object, place: Place) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise place.wrong(value, "a list in [square brackets]")
        return tuple(kind.check(item, place.at(index)) for index, item in enumerate(value))

    return Kind(check, None)


TEXT = Kind(_check_text)
FLAG = Kind(_check_flag, lambda text: _WORDS.get(text.lower(), text))
COMMAND = Kind(_check_command, lambda text: _WORDS.get(text.lower(), True) and text)
SECONDS = Kind(_check_seconds, _number_from_text)
PATTERN = Kind(_check_pattern)
PATH = Kind(lambda value, place: (place.base / _check_pattern(value, place)).resolve())
SEED = integer(-(2**63), 2**64 - 1)
URL_PATTERN = r"https?://[^\s/?#\[\]]+(?:[/?#]\S*)?"
