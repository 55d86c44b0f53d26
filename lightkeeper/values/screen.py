"""What a player sees and hears outside chat, frozen. All text is plain, without formatting."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Title:
    """A title in the middle of the screen. `subtitle` is empty if it has none."""

    title: str
    subtitle: str = ""


@dataclass(frozen=True)
class BossBar:
    """A boss bar. `progress` runs from 0 to 1; `color` is pink, blue, red, green, yellow, purple or white."""

    title: str
    progress: float
    color: str


@dataclass(frozen=True)
class SidebarLine:
    """One line of the sidebar. `text` includes the prefix and suffix of the entry's team."""

    text: str
    score: int


@dataclass(frozen=True)
class Sidebar:
    """The scoreboard at the side of the screen: at most 15 lines, top line first."""

    title: str
    lines: tuple[SidebarLine, ...] = ()


@dataclass(frozen=True)
class Sound:
    """A sound that was played to the player. `key` has its namespace, as in `minecraft:ui.button.click`."""

    key: str
    volume: float
    pitch: float


@dataclass(frozen=True)
class Packet:
    """A packet that a bot received, under the name that minecraft-data gives it.

    `data` is what follows the id. It is cut short if the packet was too big to keep whole, and `truncated` says so.
    """

    name: str
    id: int
    data: bytes
    truncated: bool = False
