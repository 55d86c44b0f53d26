"""Assertions on what one player sees: entities, blocks, signs, the tab list, commands, dialogs and the server list."""

from typing import Self
from uuid import UUID

from ..handles.player import Player
from ..values.arguments import counted, short, shown, text, whole
from ..values.blocks import BlockSpec
from ..values.entities import EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import Position, block_pos
from ..values.known_names import Registry, known_keys, warn_if_near_miss
from ..values.players import PlayerSnapshot
from ..values.screen import SignText
from ..values.views import Dialog, ServerStatus, TabList, VisibleEntity
from .base import newest, quoted
from .text import TextAssert, TextMatcher, TextOrPattern

__unittest = __tracebackhide__ = True


def _name_of(player: Player | str) -> str:
    return player.name if isinstance(player, Player) else text(player, "a player's name (or a Player)")


class TabListAssert(TextAssert[TabList]):
    """Checks of one player's tab list, as it was when read."""

    def has_entry(
        self, player: Player | str, display_name: TextOrPattern | None = None, *, exact: bool | None = None
    ) -> Self:
        """Check that a player is listed, and with `display_name` that the whole row reads so.

        A pattern from `re.compile` is searched for, unless `exact` is True. So is a string when `exact` is False.
        """
        name, actual = _name_of(player), self._read()
        wanted = None if display_name is None else TextMatcher.whole_text(display_name, exact)
        entry = actual.entry(name)
        if entry is None and self._negated and isinstance(player, str):
            warn_if_near_miss(name, actual.names, "listed player")
        holds = entry is not None and (wanted is None or wanted.matches(entry.display_name))
        return self._check(holds, lambda: (f"list {name}{f' as {wanted.wanted}' if wanted else ''}", actual))

    def has_entry_count(self, count: int) -> Self:
        """Check that exactly `count` players are listed."""
        wanted, actual = whole(count, "a number of players", least=0), self._read()
        return self._check(len(actual.entries) == wanted, lambda: (f"list {counted(wanted, 'player')}", actual))

    def has_header(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that the text above the list contains a text or pattern, or with `exact` is all of it."""
        wanted, actual = TextMatcher(fragment, exact=exact), self._read().header
        return self._is_text(wanted, actual, lambda _: (f"have a header {wanted}", quoted(actual)))

    def has_footer(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that the text below the list contains a text or pattern, or with `exact` is all of it."""
        wanted, actual = TextMatcher(fragment, exact=exact), self._read().footer
        return self._is_text(wanted, actual, lambda _: (f"have a footer {wanted}", quoted(actual)))


class SignAssert(TextAssert[SignText]):
    """Checks of a sign's text, as it was when read."""

    def has_line(self, fragment: TextOrPattern, *, exact: bool = False, back: bool = False) -> Self:
        """Check that a line on the front, or the `back`, contains a text or pattern, or with `exact` is all of it."""
        wanted, actual = TextMatcher(fragment, exact=exact), self._read()
        return self._has_text(wanted, "have", "line", actual.back if back else actual.front)


class DialogAssert(TextAssert[Dialog]):
    """Checks of a dialog, as it was when read."""

    def has_title(self, title: TextOrPattern, *, exact: bool | None = None) -> Self:
        """Check the dialog's whole title. A pattern is searched for, and so is a string when `exact` is False."""
        wanted, actual = TextMatcher.whole_text(title, exact), self._read().title
        return self._is_text(wanted, actual, lambda written: (f"have the title {written}", quoted(actual)))

    def has_text(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that a paragraph of the dialog's body contains a text or pattern, or with `exact` is all of it."""
        return self._has_text(TextMatcher(fragment, exact=exact), "have", "paragraph", self._read().body)

    def has_button(self, label: TextOrPattern, *, exact: bool | None = None) -> Self:
        """Check that a button has this whole label. A pattern is searched for, and so is a string if not `exact`."""
        return self._has_text(TextMatcher.whole_text(label, exact), "have", "button", self._read().buttons)


class StatusAssert(TextAssert[ServerStatus]):
    """Checks of what `server.ping()` returned."""

    def has_motd(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that the message of the day contains a text or pattern, or with `exact` is all of it."""
        wanted, actual = TextMatcher(fragment, exact=exact), self._read().motd
        return self._is_text(wanted, actual, lambda _: (f"have a message of the day {wanted}", quoted(actual)))

    def has_online_players(self, count: int) -> Self:
        """Check the number of players that the server says are online."""
        wanted = whole(count, "a number of players", least=0)
        return self._equal(self._read().online_players, wanted, "count {} players online")


class ViewAssert(TextAssert[PlayerSnapshot]):
    """The checks of a bot that read the packets which it was sent."""

    _player: Player

    def can_see(self, entity: EntitySnapshot | Player | UUID) -> Self:
        """Check that the bot's client has an entity or another player: it is in range, and not hidden from this bot."""
        holds = self._player.can_see(entity)
        name = entity.name if isinstance(entity, Player) else entity
        return self._check(holds, lambda: (f"see {name}", *self._in_view()))

    def sees_hologram(self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None) -> Self:
        """Check that a text display, or a name tag that always shows, contains a text or pattern for this bot.

        With `exact`, the match must be the whole text. With `count`, exactly that many holograms must match.
        """
        wanted = TextMatcher(fragment, exact=exact, count=count)
        return self._has_text(wanted, "see", "hologram", self._player.holograms())

    def sees_name_tag(
        self, player: Player | str, name_tag: TextOrPattern | None = None, *, exact: bool | None = None
    ) -> Self:
        """Check that the bot is shown a name tag above another player, and with `name_tag` that all of it reads so.

        A player that the bot cannot see fails, even after `.no`.
        """
        name = _name_of(player)
        seen = next((each for each in self._visible() if each.player_name == name), None)
        if seen is None:
            self._fail(f"see {name}", *self._in_view())
        actual = "no name tag" if seen.name_tag is None else quoted(seen.name_tag)
        if name_tag is None:
            return self._check(seen.name_tag is not None, lambda: (f"see a name tag above {name}", actual))
        wanted = TextMatcher.whole_text(name_tag, exact)
        return self._is_text(wanted, seen.name_tag, lambda tag: (f"see the name tag {tag} above {name}", actual))

    def sees_in_team(self, player: Player | str, team: str) -> Self:
        """Check that, on the scoreboard which the bot is shown, a player is in the team called `team`."""
        name, wanted, teams = _name_of(player), text(team, "a team's name"), self._player.teams()
        if self._negated:
            warn_if_near_miss(wanted, [each.name for each in teams], "team")
        actual = next((each.name for each in teams if name in each.members), None)
        where = "no team" if actual is None else quoted(actual)
        return self._check(actual == wanted, lambda: (f"see {name} in the team {quoted(wanted)}", where))

    def sees_block(self, pos: Position, block: str | BlockSpec) -> Self:
        """Check the block that the bot sees at `pos`: its material, and each property that `block` names."""
        where, wanted = block_pos(pos), BlockSpec.parse(block)
        actual = self._player.visible_block(where)
        return self._check(actual.matches(wanted), lambda: (f"see {short(str(wanted))} at {where}", short(str(actual))))

    def is_offered_command(self, command: str) -> Self:
        """Check that the bot's client was told of a command, or of a path in one such as `"warp set"`."""
        path, root = text(command, "a command").removeprefix("/"), self._player.commands()
        holds, name = root.find(path) is not None, path.split(" ")[0]
        if not holds and self._negated:
            warn_if_near_miss(name, {*root.words, *known_keys(Registry.COMMAND)}, "command")
        below = root.find(name) if " " in path else None
        offered = [f"{name} {each}" for each in below] if below else root.words
        return self._check(holds, lambda: (f"be offered /{path}", ", ".join(offered) or "nothing"))

    def received_plugin_message(self, channel: str, data: bytes | None = None, *, count: int | None = None) -> Self:
        """Check that the bot received a plugin message on a channel, with exactly `data` if that is given.

        With `count`, exactly that many messages must match.
        """
        if not isinstance(data, bytes | None):
            raise InvalidArgumentError(f"a plugin message must be bytes, not {shown(data)}")
        if self._negated or count is not None:
            self._before_absence()
        messages = self._player.plugin_messages(channel)
        found = sum(data in (None, each) for each in messages)
        holds = found > 0 if count is None else found == whole(count, "a count", least=0)
        some = "a plugin message" if count is None else counted(count, "plugin message")
        claim = f"have received {some} on {channel}{'' if data is None else f' with {shown(data)}'}"
        return self._check(holds, lambda: (claim, *newest(messages, "message", shown)))

    def tab_list(self) -> TabListAssert:
        """Go on to checks of the bot's tab list as it is now."""
        listed = self._player.tab_list()
        return self._select(TabListAssert(f"tab list of {self._name}", lambda: listed))

    def has_open_dialog(self) -> Self:
        """Check that the bot has a dialog on its screen."""
        dialog = self._player.dialog()
        return self._check(dialog is not None, lambda: ("have a dialog open", dialog or "none"))

    def _in_view(self) -> list[str]:
        seen = self._visible()
        return [f"{len(seen)} in view", *newest(seen, "")[1:]]

    def _visible(self) -> list[VisibleEntity]:
        return [each for each in self._player.visible_entities().snapshot() if isinstance(each, VisibleEntity)]
