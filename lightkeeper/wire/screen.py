"""What stays on a player's screen between packets: boss bars, the scoreboard and the title."""

from dataclasses import dataclass, field, replace
from typing import Literal

from lightkeeper.values.chat import ChatComponentSnapshot, plain_text
from lightkeeper.values.components import COLORS
from lightkeeper.values.screen import BossBar, Sidebar, SidebarLine
from lightkeeper.values.views import Team
from lightkeeper.wire.titles import Titles

_SIDEBAR_SLOT = 1
_FIRST_TEAM_SLOT = 3
_SIDEBAR_LINES = 15
_NO_TEAM = Team("")

NumberFormat = str | Literal[True] | None
"""The text in place of a score, True for the number itself, or None to leave that to the objective."""


@dataclass(frozen=True, slots=True)
class Score:
    value: int
    name: ChatComponentSnapshot | None = None
    """What is shown in place of the entry's own name."""
    number_format: NumberFormat = None


@dataclass
class Objective:
    title: str
    number_format: NumberFormat = None
    scores: dict[str, Score] = field(default_factory=dict)


class Screen:
    """The screen of the player called `viewer`."""

    def __init__(self, viewer: str) -> None:
        self._viewer = viewer
        self.bars: dict[bytes, BossBar] = {}
        self.objectives: dict[str, Objective] = {}
        self.displayed: dict[int, str] = {}
        self.teams: dict[str, Team] = {}
        self.team_of: dict[str, str] = {}
        self.titles = Titles()

    def boss_bars(self) -> tuple[BossBar, ...]:
        """The boss bars, top one first."""
        return tuple(self.bars.values())

    def sidebar(self) -> Sidebar | None:
        """The sidebar, or None. One that is shown to the viewer's team colour hides the common one."""
        color = self._team(self._viewer).color
        slots = [_SIDEBAR_SLOT] if color is None else [_FIRST_TEAM_SLOT + COLORS.index(color), _SIDEBAR_SLOT]
        for slot in slots:
            if slot in self.displayed and (objective := self.objectives.get(self.displayed[slot])):
                return Sidebar(objective.title, self._lines(objective))
        return None

    def _lines(self, objective: Objective) -> tuple[SidebarLine, ...]:
        visible = [entry for entry in objective.scores if not entry.startswith("#")]
        visible.sort(key=lambda entry: (-objective.scores[entry].value, entry.lower()))
        lines = []
        for entry in visible[:_SIDEBAR_LINES]:
            score = objective.scores[entry]
            shown = objective.number_format if score.number_format is None else score.number_format
            text = self.decorated(entry, score.name.text if score.name else None)
            lines.append(SidebarLine(text, score.value, shown if isinstance(shown, str) else str(score.value)))
        return tuple(lines)

    def team_snapshots(self) -> list[Team]:
        """Each team with its members, in the order of their creation."""
        members: dict[str, list[str]] = {name: [] for name in self.teams}
        for entry, name in self.team_of.items():
            members[name].append(entry)
        return [replace(team, members=tuple(members[name])) for name, team in self.teams.items()]

    def decorated(self, entry: str, name: str | None = None) -> str:
        """`name`, or else the entry itself, between the prefix and suffix of the entry's team."""
        team = self._team(entry)
        return team.prefix + plain_text(entry if name is None else name) + team.suffix

    def shows_name_tag(self, entry: str, *, invisible: bool) -> bool:
        """Whether the viewer is shown the name tag of a living entity, given their two teams."""
        theirs, own = self._team(entry), self._team(self._viewer)
        same = theirs is own and own is not _NO_TEAM
        hidden = {"never": True, "hide_for_own_team": same, "hide_for_other_teams": own is not _NO_TEAM and not same}
        return not hidden.get(theirs.name_tag_visibility) and (not invisible or (same and own.sees_invisible_members))

    def _team(self, entry: str) -> Team:
        return self.teams[self.team_of[entry]] if entry in self.team_of else _NO_TEAM
