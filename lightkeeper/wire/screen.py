"""What stays on a player's screen between packets: boss bars, the scoreboard and a title's two halves."""

from dataclasses import dataclass, field

from lightkeeper.values.chat import ChatComponentSnapshot, plain_text
from lightkeeper.values.screen import BossBar, Sidebar, SidebarLine, Title
from lightkeeper.wire.events import TitleShown

_SIDEBAR_SLOT = 1
_FIRST_TEAM_SLOT = 3
_SIDEBAR_LINES = 15


@dataclass
class Objective:
    title: str
    scores: dict[str, tuple[int, ChatComponentSnapshot | None]] = field(default_factory=dict)
    """Each entry's score, and the name that is shown in place of the entry's own."""


@dataclass(frozen=True)
class Team:
    """`color` counts from black as 0, and is None for a team without one."""

    prefix: str = ""
    suffix: str = ""
    color: int | None = None


class Screen:
    """The screen of the player called `viewer`."""

    def __init__(self, viewer: str) -> None:
        self._viewer = viewer
        self.bars: dict[bytes, BossBar] = {}
        self.objectives: dict[str, Objective] = {}
        self.displayed: dict[int, str] = {}
        self.teams: dict[str, Team] = {}
        self.team_of: dict[str, str] = {}
        self._lone_title: str | None = None
        self._lone_subtitle: str | None = None

    def boss_bars(self) -> tuple[BossBar, ...]:
        """The boss bars, top one first."""
        return tuple(self.bars.values())

    def sidebar(self) -> Sidebar | None:
        """The sidebar, or None. One that is shown to the viewer's team colour hides the common one."""
        color = self._team(self._viewer).color
        slots = [_SIDEBAR_SLOT] if color is None else [_FIRST_TEAM_SLOT + color, _SIDEBAR_SLOT]
        for slot in slots:
            if slot in self.displayed and (objective := self.objectives.get(self.displayed[slot])):
                return Sidebar(objective.title, self._lines(objective))
        return None

    def _lines(self, objective: Objective) -> tuple[SidebarLine, ...]:
        visible = [entry for entry in objective.scores if not entry.startswith("#")]
        visible.sort(key=lambda entry: (-objective.scores[entry][0], entry.lower()))
        lines = []
        for entry in visible[:_SIDEBAR_LINES]:
            score, name = objective.scores[entry]
            team = self._team(entry)
            lines.append(SidebarLine(plain_text(team.prefix + (name.text if name else entry) + team.suffix), score))
        return tuple(lines)

    def _team(self, entry: str) -> Team:
        return self.teams[self.team_of[entry]] if entry in self.team_of else Team()

    def show_title(self, text: str) -> TitleShown:
        """Bukkit sends a title before its subtitle and Adventure after it, so either half may wait for the other."""
        subtitle, self._lone_subtitle = self._lone_subtitle, None
        self._lone_title = text if subtitle is None else None
        return TitleShown(Title(text, subtitle or ""))

    def show_subtitle(self, text: str) -> TitleShown | None:
        title, self._lone_title = self._lone_title, None
        if title is None:
            self._lone_subtitle = text
            return None
        return TitleShown(Title(title, text), amends=True)

    def time_title(self) -> None:
        """Timings start a new title, so the next subtitle does not belong to the last one."""
        self._lone_title = None

    def clear_title(self) -> None:
        self._lone_title = self._lone_subtitle = None
