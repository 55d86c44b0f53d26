"""Assertions on a bot, live, and on a frozen reading of its state."""

from typing import Self

from ..handles.player import Menu, Player
from ..handles.world import World, not_loaded, world_name
from ..values.arguments import choice, counted, finite, key, short, text, whole
from ..values.chat import ChatComponentSnapshot, ClickAction
from ..values.errors import MalformedDataError
from ..values.geometry import Point, point
from ..values.items import EquipmentSlot, Item
from ..values.known_names import Registry, known_keys, require_known, warn_if_near_miss
from ..values.players import GameMode, PlayerSnapshot
from ..values.screen import BossBar, SidebarLine, Title
from ..values.spelling import near_miss
from ..values.suspicion import warn
from .base import newest, quoted
from .chat import click_run
from .geometry import TOLERANCE, MeasuredAssert, tolerance_of
from .items import InventoryAssert, MenuAssert
from .text import ShownText, TextMatcher, TextOrPattern
from .view import ViewAssert

__unittest = __tracebackhide__ = True


class PlayerStateAssert(MeasuredAssert[PlayerSnapshot]):
    """Checks of a player's state: position, health, game mode, locale and flags."""

    def is_at(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """Check that the player's feet are at most `tolerance` blocks from `expected`, in a straight line."""
        wanted, allowed = point(expected), tolerance_of(tolerance)
        return self._near(self._read().position, wanted, allowed)

    def is_in_world(self, world: World | str) -> Self:
        """Check that the player is in a world, given by its handle or its name."""
        wanted = world_name(world)
        return self._equal(self._read().world, wanted, "be in the world {}")

    def has_health(self, health: float, tolerance: float = TOLERANCE) -> Self:
        """Check the player's health, within `tolerance`. Full health is 20 by default."""
        wanted, allowed = finite(health, "health", least=0), tolerance_of(tolerance)
        return self._healthy(self._read().health, wanted, allowed)

    def has_game_mode(self, mode: GameMode | str) -> Self:
        """Check that the player's game mode is `survival`, `creative`, `adventure` or `spectator`."""
        wanted = choice(GameMode, mode, "a game mode")
        return self._equal(self._read().game_mode, wanted, "be in {} mode")

    def has_locale(self, locale: str) -> Self:
        """Check the locale that the server has for the player, such as `de_de`, ignoring case."""
        wanted = text(locale, "a locale").lower()
        return self._equal(self._read().locale.lower(), wanted, "have the locale {}")

    def is_dead(self) -> Self:
        """Check that the player has died and has not respawned."""
        state = self._read()
        return self._check(state.is_dead, lambda: ("be dead", f"{state.health:g} health"))

    def is_alive(self) -> Self:
        """Check that the player is not dead."""
        state = self._read()
        return self._check(not state.is_dead, lambda: ("be alive", f"{state.health:g} health"))

    def is_op(self) -> Self:
        """Check that the player is a server operator."""
        return self._is(self._read().is_op, "an operator")

    def is_sneaking(self) -> Self:
        """Check that the player is sneaking."""
        return self._is(self._read().is_sneaking, "sneaking")

    def is_invulnerable(self) -> Self:
        """Check that the player cannot be hurt. A bot is invulnerable unless it joined with `vulnerable=True`."""
        return self._is(self._read().is_invulnerable, "invulnerable")

    def has_food_level(self, food_level: int) -> Self:
        """Check the player's food level. Full is 20."""
        wanted = whole(food_level, "a food level", least=0, most=20)
        return self._equal(self._read().food_level, wanted, "have the food level {}")

    def has_level(self, level: int) -> Self:
        """Check the player's experience level."""
        wanted = whole(level, "an experience level", least=0)
        return self._equal(self._read().level, wanted, "have the experience level {}")

    def has_effect(self, effect: str, amplifier: int | None = None) -> Self:
        """Check that the player has a potion effect such as `speed`, with `amplifier` if given: 0 is level I."""
        name, effects = key(effect, "an effect"), self._read().effects
        strength = "" if amplifier is None else f" with amplifier {whole(amplifier, 'an amplifier', least=0)}"
        if name not in effects:
            require_known(Registry.EFFECT, name)
        holds = name in effects and amplifier in (None, effects[name].amplifier)
        actual = ", ".join(f"{short(each)} with amplifier {value.amplifier}" for each, value in effects.items())
        return self._check(holds, lambda: (f"have the effect {short(name)}{strength}", actual or "no effects"))

    def can_fly(self) -> Self:
        """Check that the player is allowed to fly."""
        return self._is(self._read().can_fly, "allowed to fly")

    def is_flying(self) -> Self:
        """Check that the player is in flight."""
        return self._is(self._read().is_flying, "flying")

    def _is(self, holds: bool, state: str) -> Self:
        return self._check(holds, lambda: (f"be {state}", state if holds else f"not {state}"))


class PlayerAssert(PlayerStateAssert, ViewAssert):
    """Checks of a bot. Each reads it again. What it has received counts from its join or `clear_messages()`."""

    def __init__(self, player: Player) -> None:
        super().__init__(player.name, player.snapshot)
        self._player = player

    def is_in_world(self, world: World | str) -> Self:
        """Check that the bot is in a world, given by its handle or its name. After `.no`, the name must be in use."""
        if self._negated and isinstance(world, str):
            name, loaded = world_name(world), self._player._bot.gateway.worlds.names()
            if near_miss(name, loaded):
                raise not_loaded(name, loaded)
            if name not in loaded:
                warn(f"no world {name!r} is loaded, so no bot can be in it. The loaded ones are: {', '.join(loaded)}")
        return super().is_in_world(world)

    def has_name(self, name: str) -> Self:
        """Check that the bot's name is exactly `name`."""
        return self._equal(self._player.name, text(name, "a bot's name"), "have the name {}")

    def is_online(self) -> Self:
        """Check that the bot is connected to the server."""
        return self._is(self._player.is_online(), "online")

    def is_offline(self) -> Self:
        """Check that the bot is not connected: it left, was kicked, or the server stopped."""
        return self._is(not self._player.is_online(), "offline")

    def has_permission(self, permission: str) -> Self:
        """Check that the server grants the bot a permission node, from whichever source."""
        return self._permitted(permission, True)

    def does_not_have_permission(self, permission: str) -> Self:
        """Check that the server does not grant the bot a permission node."""
        return self._permitted(permission, False)

    def has_open_menu(self) -> Self:
        """Check that the bot has a menu open. Its own inventory screen counts only after `open_inventory()`."""
        return self._menu_open(True)

    def does_not_have_open_menu(self) -> Self:
        """Check that the bot has no menu open."""
        return self._menu_open(False)

    def has_item_in_inventory(self, item: str | Item, amount: int | None = None) -> Self:
        """Check that the bot carries `item`, a material or an `Item`.

        With `amount`, the stacks that match must add up to exactly that.
        """
        self.inventory().has_item(item, amount)
        return self._checked()

    def does_not_have_item_in_inventory(self, item: str | Item) -> Self:
        """Check that no stack in the bot's inventory matches `item`, a material or an `Item`."""
        return self.no.has_item_in_inventory(item)

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """Check that a material or `Item` is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        self.inventory().has_equipped(slot, item)
        return self._checked()

    def received_message(
        self, fragment: TextOrPattern, *, exact: bool = False, color: str | None = None, count: int | None = None
    ) -> Self:
        """Check that a chat message to the bot contains a text, or matches a pattern from `re.compile`.

        With `exact`, the match must be the whole message. With `color`, such as `"red"` or `"#ff8800"`, it must be in
        that colour. With `count`, exactly that many messages must match. Messages count from the bot's join, or from
        its last `clear_messages()`. With none of these options, a text with a line break may span several messages.

            assert_that(alex).received_message("Balance: $100", exact=True, color="green", count=1)
        """
        wanted = TextMatcher(fragment, exact=exact, color=color, count=count)
        messages = self._player.chat_components()
        if "\n" in (wanted.literal or "") and (exact, color, count) == (False, None, None):
            self._guard_absence()
            texts = [message.text for message in messages]
            claim = f"have received a message {wanted}"
            return self._check(wanted.matches("\n".join(texts)), lambda: (claim, *newest(texts, "message", quoted)))
        return self._has_text(wanted, "have received", "message", messages)

    def has_clickable_chat_text(self, fragment: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that a clickable stretch of the bot's chat contains a text or pattern, or with `exact` is all of it.

        After `.no`, a malformed message raises MalformedDataError, since it cannot prove an absence.
        """
        wanted = TextMatcher(fragment, exact=exact)
        runs: list[ClickAction] = []
        malformed: list[MalformedDataError] = []
        for component in self._player.chat_components():
            try:
                runs += component.click_actions()
            except MalformedDataError as error:
                malformed.append(error)
        holds = any(wanted.matches(run.text) for run in runs)
        self._guard_absence()
        if malformed and self._negated and not holds:
            raise malformed[0]
        unread = [f"{counted(len(malformed), 'malformed component')} could not be read"] if malformed else []
        return self._check(
            holds, lambda: (f"have the clickable text {wanted.wanted}", *newest(runs, "click run", click_run), *unread)
        )

    def received_action_bar(
        self, fragment: TextOrPattern, *, exact: bool = False, color: str | None = None, count: int | None = None
    ) -> Self:
        """Check that an action bar text sent to the bot contains a text, or matches a pattern from `re.compile`.

        With `exact`, the match must be the whole text. With `color`, it must be in that colour. With `count`, exactly
        that many action bars must match.
        """
        wanted = TextMatcher(fragment, exact=exact, color=color, count=count)
        bars = self._player._bot.gateway.screen.action_bars(self._player._bot.name)
        return self._has_text(wanted, "have received", "action bar", bars)

    def received_title(
        self, fragment: TextOrPattern, *, exact: bool = False, color: str | None = None, count: int | None = None
    ) -> Self:
        """Check that a title or subtitle shown to the bot contains a text, or matches a pattern from `re.compile`.

        With `exact`, the match must be the whole title or the whole subtitle. With `color`, it must be in that colour.
        With `count`, exactly that many titles must match.
        """
        wanted = TextMatcher(fragment, exact=exact, color=color, count=count)
        return self._has_text(wanted, "have received", "title", self._player.titles(), texts=_halves, show=_title)

    def has_boss_bar(self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None) -> Self:
        """Check that the title of a boss bar now on the bot's screen contains a text or pattern.

        With `exact`, the match must be the whole title. With `count`, exactly that many bars must match.
        """
        wanted, bars = TextMatcher(fragment, exact=exact, count=count), self._player.boss_bars()
        return self._has_text(wanted, "have", "boss bar", bars, texts=lambda bar: (bar.title,), show=_boss_bar)

    def has_sidebar(self, title: TextOrPattern, *, exact: bool = False) -> Self:
        """Check that the title of the bot's sidebar contains a text or pattern, or with `exact` is all of it."""
        wanted, sidebar = TextMatcher(title, exact=exact), self._player.sidebar()
        actual = quoted(sidebar.title) if sidebar else "no sidebar"
        seen = sidebar.title if sidebar else None
        return self._is_text(wanted, seen, lambda text: (f"have a sidebar titled {text}", actual))

    def has_sidebar_line(self, fragment: TextOrPattern, *, exact: bool = False, count: int | None = None) -> Self:
        """Check that a line of the sidebar now on the bot's screen contains a text or pattern.

        A text that stands in place of the line's score counts too.
        With `exact`, the match must be the whole line. With `count`, exactly that many lines must match.
        """
        wanted, sidebar = TextMatcher(fragment, exact=exact, count=count), self._player.sidebar()
        lines = [_sides(line) for line in sidebar.lines] if sidebar else []
        shown = (" ".join(map(quoted, sides)) for sides in lines)
        evidence = [counted(len(lines), "line") if sidebar else "no sidebar", *shown]
        return self._has_text(wanted, "have", "sidebar line", lines, texts=tuple, evidence=evidence)

    def heard_sound(self, sound: str) -> Self:
        """Check that a sound, given by its key such as `ui.button.click`, was played to the bot."""
        wanted = key(sound, "a sound")
        keys = [played.key for played in self._player.sounds()]
        self._guard_absence()
        if self._negated and wanted not in keys:
            warn_if_near_miss(wanted, {*keys, *known_keys(Registry.SOUND)}, "sound")
        return self._check(wanted in keys, lambda: (f"have heard {short(wanted)}", *newest(keys, "sound", short)))

    def snapshot(self) -> PlayerStateAssert:
        """Go on to checks of the bot's state as it is now, so that they all see the same tick."""
        state = self._read()
        return self._select(PlayerStateAssert(self._name, lambda: state))

    def inventory(self) -> InventoryAssert:
        """Go on to checks of the bot's inventory as it is now."""
        inventory = self._player.inventory()
        return self._select(InventoryAssert(f"inventory of {self._name}", lambda: inventory))

    def menu(self) -> MenuAssert:
        """Go on to checks of the bot's menu. Each reads whichever menu is open at that time."""
        return self._select(live_menu(Menu(self._player)))

    def received_messages(self) -> list[str]:
        """Return the bot's chat messages as plain text, oldest first. This checks nothing."""
        self._refuse_no("received_messages")
        return self._player.received_messages()

    def received_messages_text(self) -> str:
        """Return the bot's chat messages as plain text, joined by line breaks. This checks nothing."""
        self._refuse_no("received_messages_text")
        return self._player.received_messages_text()

    def chat_components(self) -> list[ChatComponentSnapshot]:
        """Return the bot's chat messages with their clicks and tooltips, oldest first. This checks nothing."""
        self._refuse_no("chat_components")
        return self._player.chat_components()

    def _before_absence(self) -> None:
        self._player._bot.vouch_for_absence()

    def _permitted(self, permission: str, wanted: bool) -> Self:
        holds = self._player.permissions.has(permission)
        if not holds and wanted == self._negated:
            warn_if_near_miss(permission, self._player._bot.permissions, "permission")
        actual = "granted" if holds else "not granted"
        return self._check(holds, lambda: (f"have the permission {permission}", actual), wanted=wanted)

    def _menu_open(self, wanted: bool) -> Self:
        menu = Menu(self._player).snapshot()
        return self._check(menu.open, lambda: ("have an open menu", menu), wanted=wanted)


def live_menu(menu: Menu) -> MenuAssert:
    return MenuAssert(f"menu of {menu.player.name}", menu.snapshot)


def _halves(shown: Title) -> tuple[ShownText, ...]:
    return shown._components or (shown.title, shown.subtitle)


def _sides(line: SidebarLine) -> tuple[str, ...]:
    return (line.text, line.score_text) if line.score_text and line.score_text != str(line.score) else (line.text,)


def _title(shown: Title) -> str:
    return quoted(shown.title) + (f" over {quoted(shown.subtitle)}" if shown.subtitle else "")


def _boss_bar(bar: BossBar) -> str:
    return f"{quoted(bar.title)} ({bar.color}, {bar.progress:.0%})"
