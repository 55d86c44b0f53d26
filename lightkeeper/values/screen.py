"""What a player sees and hears outside chat, frozen. All text is plain, without formatting."""

from dataclasses import dataclass, field

from .chat import ChatComponentSnapshot


@dataclass(frozen=True)
class Title:
    """A title in the middle of the screen. `subtitle` is empty if it has none."""

    title: str
    subtitle: str = ""
    _components: tuple[ChatComponentSnapshot, ...] = field(default=(), compare=False, repr=False)
    """The title and then any subtitle as they were sent, with their colours."""


@dataclass(frozen=True)
class BossBar:
    """A boss bar. `progress` runs from 0 to 1; `color` is pink, blue, red, green, yellow, purple or white."""

    title: str
    progress: float
    color: str


@dataclass(frozen=True, eq=False)
class SidebarLine:
    """One line of the sidebar. `text` includes the prefix and suffix of the entry's team.

    `score_text` is what stands at the right: the score, a text in its place, or nothing. A line that is written without
    one, to compare with, matches any.
    """

    text: str
    score: int
    score_text: str | None = None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SidebarLine):
            return NotImplemented
        same_right = None in (self.score_text, other.score_text) or self.score_text == other.score_text
        return same_right and (self.text, self.score) == (other.text, other.score)

    def __hash__(self) -> int:
        return hash((self.text, self.score))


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


@dataclass(frozen=True)
class SignText:
    """The four lines on each side of a sign. On 1.12 the back is always empty."""

    front: tuple[str, ...] = ("",) * 4
    back: tuple[str, ...] = ("",) * 4
