"""Comparing the colours of text, which may be written as a name or as `#rrggbb`."""

import re

from .arguments import shown, text
from .components import COLORS
from .errors import InvalidArgumentError
from .spelling import did_you_mean

DEFAULT_COLOR = "white"

_RGB = (
    "#000000", "#0000aa", "#00aa00", "#00aaaa", "#aa0000", "#aa00aa", "#ffaa00", "#aaaaaa",
    "#555555", "#5555ff", "#55ff55", "#55ffff", "#ff5555", "#ff55ff", "#ffff55", "#ffffff",
)  # fmt: skip
_NAMES = dict(zip(_RGB, COLORS, strict=True))
_HEX = re.compile("#[0-9a-f]{6}")


def color_name(color: str | None) -> str:
    """The colour's name if it has one, so that `#ff5555` equals `red`. Text with no colour is white."""
    return _NAMES.get(color, color) if color else DEFAULT_COLOR


def color_argument(value: object) -> str:
    color = text(value, "a colour").strip().lower()
    if color not in COLORS and not _HEX.fullmatch(color):
        expected = "a name such as 'red' or 'dark_green', or '#rrggbb'"
        raise InvalidArgumentError(f"a colour must be {expected}, not {shown(value)}.{did_you_mean(color, COLORS)}")
    return color_name(color)
