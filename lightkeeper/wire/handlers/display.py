"""Titles, boss bars, the scoreboard and sounds."""

from dataclasses import replace

from lightkeeper.values.chat import plain_text
from lightkeeper.values.components import COLORS
from lightkeeper.values.errors import MalformedDataError
from lightkeeper.values.screen import BossBar, Sound
from lightkeeper.values.views import Team
from lightkeeper.wire.codec import Reader
from lightkeeper.wire.events import ActionBar, Event, SoundPlayed
from lightkeeper.wire.screen import NumberFormat, Objective, Score
from lightkeeper.wire.session import Handler, Session
from lightkeeper.wire.versions import V1_21_5, V26_2

_BAR_COLORS = ("pink", "blue", "red", "green", "yellow", "purple", "white")
_NAME_TAG_RULES: dict[int | str, str] = {
    1: "never", 2: "hide_for_other_teams", 3: "hide_for_own_team",
    "never": "never", "hideForOtherTeams": "hide_for_other_teams", "hideForOwnTeam": "hide_for_own_team",
}  # fmt: skip
_SEES_INVISIBLE = 0x02
_BLANK, _STYLED = 0, 1
_LEGACY_RESET = 5
_ADD, _REMOVE, _CHANGE = 0, 1, 2
_BAR_PROGRESS, _BAR_TITLE, _BAR_STYLE = 2, 3, 4
_TEAM_JOIN, _TEAM_LEAVE = 3, 4


def _plain(session: Session, reader: Reader) -> str:
    return str(session.read_text(reader))


def _float(reader: Reader) -> float:
    """A 32-bit float as it was written in the plugin: 0.3, and not 0.30000001192092896."""
    return float(f"{reader.unpack('>f')[0]:.7g}")


def _legacy_title(session: Session, reader: Reader) -> Event | None:
    action = reader.varint()
    if action == 2:
        return ActionBar(session.read_text(reader))
    if packet := {0: "set_title_text", 1: "set_title_subtitle", 3: "set_title_time"}.get(action):
        return PLAY[packet](session, reader)
    session.screen.titles.clear(reset=action == _LEGACY_RESET)
    return None


def _bar_color(reader: Reader) -> str:
    color = reader.varint()
    if not 0 <= color < len(_BAR_COLORS):
        raise MalformedDataError(f"boss bars have no colour {color}")
    return _BAR_COLORS[color]


def _boss_bar(session: Session, reader: Reader) -> None:
    bars, id, action = session.screen.bars, reader.take(16), reader.varint()
    if action == _ADD:
        bars[id] = BossBar(_plain(session, reader), _float(reader), _bar_color(reader))
    elif id not in bars:
        return
    elif action == _REMOVE:
        del bars[id]
    elif action == _BAR_PROGRESS:
        bars[id] = replace(bars[id], progress=_float(reader))
    elif action == _BAR_TITLE:
        bars[id] = replace(bars[id], title=_plain(session, reader))
    elif action == _BAR_STYLE:
        bars[id] = replace(bars[id], color=_bar_color(reader))


def _scoreboard_objective(session: Session, reader: Reader) -> None:
    screen, name, action = session.screen, reader.string(), reader.byte()
    if action == _REMOVE:
        screen.objectives.pop(name, None)
        screen.displayed = {slot: shown for slot, shown in screen.displayed.items() if shown != name}
        return
    title = plain_text(reader.string()) if session.protocol.legacy else _plain(session, reader)
    number_format = None
    if not session.protocol.legacy:
        reader.varint()  # whether the tab list shows hearts
        number_format = _number_format(session, reader)
    if action == _ADD:
        screen.objectives[name] = Objective(title, number_format)
    elif name in screen.objectives:
        screen.objectives[name] = replace(screen.objectives[name], title=title, number_format=number_format)


def _number_format(session: Session, reader: Reader) -> NumberFormat:
    if not reader.byte():
        return None
    kind = reader.varint()
    return "" if kind == _BLANK else True if kind == _STYLED else _plain(session, reader)


def _scoreboard_display_objective(session: Session, reader: Reader) -> None:
    slot = reader.varint()
    session.screen.displayed[slot] = reader.string()


def _scoreboard_score(session: Session, reader: Reader) -> None:
    legacy, entry = session.protocol.legacy, reader.string()
    if legacy and reader.varint() == _REMOVE:
        _remove_score(session, entry, reader.string())
        return
    objective, score = session.screen.objectives.get(reader.string()), reader.varint()
    if objective and legacy:
        objective.scores[entry] = Score(score)
    elif objective:
        name = session.read_text(reader) if reader.byte() else None
        objective.scores[entry] = Score(score, name, _number_format(session, reader))


def _reset_score(session: Session, reader: Reader) -> None:
    _remove_score(session, reader.string(), reader.string() if reader.byte() else "")


def _remove_score(session: Session, entry: str, only_from: str) -> None:
    for name, objective in session.screen.objectives.items():
        if only_from in ("", name):
            objective.scores.pop(entry, None)


def _read_team(session: Session, name: str, reader: Reader) -> Team:
    number = session.protocol.number

    def text() -> str:
        return plain_text(reader.string()) if session.protocol.legacy else _plain(session, reader)

    def rule() -> str:
        return _NAME_TAG_RULES.get(reader.string() if number < V1_21_5 else reader.varint(), "always")

    if session.protocol.legacy:
        shown, prefix, suffix = text(), text(), text()
        flags, name_tags, _collisions, color = reader.byte(), rule(), rule(), reader.byte()
    elif number < V26_2:
        shown, flags, name_tags, _collisions = text(), reader.byte(), rule(), rule()
        color, prefix, suffix = reader.varint(), text(), text()
    else:
        shown, prefix, suffix, name_tags, _collisions = text(), text(), text(), rule(), rule()
        color, flags = reader.varint() if reader.byte() else -1, reader.byte()
    named_color = COLORS[color] if 0 <= color < len(COLORS) else None
    return Team(name, shown, prefix, suffix, named_color, name_tags, bool(flags & _SEES_INVISIBLE))


def _teams(session: Session, reader: Reader) -> None:
    screen, name, action = session.screen, reader.string(), reader.byte()
    if action != _ADD and name not in screen.teams:
        return
    if action in (_ADD, _CHANGE):
        screen.teams[name] = _read_team(session, name, reader)
    if action in (_ADD, _TEAM_JOIN):
        screen.team_of.update((reader.string(), name) for _ in reader.items())
    elif action == _TEAM_LEAVE:
        for entry in [reader.string() for _ in reader.items()]:
            if screen.team_of.get(entry) == name:
                del screen.team_of[entry]
    elif action == _REMOVE:
        del screen.teams[name]
        screen.team_of = {entry: team for entry, team in screen.team_of.items() if team != name}


def _sound_name(reader: Reader) -> str:
    name = reader.string()
    return name if ":" in name else f"minecraft:{name}"


def _sound_key(session: Session, reader: Reader) -> str:
    id = reader.varint()
    if session.protocol.legacy:
        return session.protocol.sound(id)
    if id:
        return session.protocol.sound(id - 1)
    name = _sound_name(reader)
    if reader.byte():
        reader.take(4)  # its range
    return name


def _played(key: str, reader: Reader, *, by_entity: bool = False) -> SoundPlayed:
    reader.varint()  # the category
    reader.varint() if by_entity else reader.take(12)  # where it comes from
    return SoundPlayed(Sound(key, _float(reader), _float(reader)))


PLAY: dict[str, Handler] = {
    "title": _legacy_title,
    "set_title_text": lambda session, reader: session.screen.titles.show_title(session.read_text(reader)),
    "set_title_subtitle": lambda session, reader: session.screen.titles.show_subtitle(session.read_text(reader)),
    "set_title_time": lambda session, reader: session.screen.titles.set_times(*reader.unpack(">iii")),
    "clear_titles": lambda session, reader: session.screen.titles.clear(reset=bool(reader.byte())),
    "update_time": lambda session, reader: session.screen.titles.set_age(reader.unpack(">q")[0]),
    "boss_bar": _boss_bar,
    "scoreboard_objective": _scoreboard_objective,
    "scoreboard_display_objective": _scoreboard_display_objective,
    "scoreboard_score": _scoreboard_score,
    "reset_score": _reset_score,
    "teams": _teams,
    "sound_effect": lambda session, reader: _played(_sound_key(session, reader), reader),
    "entity_sound_effect": lambda session, reader: _played(_sound_key(session, reader), reader, by_entity=True),
    "named_sound_effect": lambda _, reader: _played(_sound_name(reader), reader),
}
