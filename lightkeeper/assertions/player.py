"""Assertions on a bot, live, and on a frozen reading of its state."""

from collections.abc import Callable, Sequence
from typing import Self, TypeVar

from ..handles.menu import Menu
from ..handles.player import Player
from ..handles.world import World, world_name
from ..values.arguments import choice, counted, finite, key, short, text
from ..values.chat import ChatComponentSnapshot, ClickAction
from ..values.errors import MalformedDataError
from ..values.geometry import Point, point
from ..values.items import EquipmentSlot, Item
from ..values.players import GameMode, PlayerSnapshot
from ..values.screen import BossBar, Title
from .base import newest, quoted
from .chat import click_run, fragment_of
from .geometry import TOLERANCE, MeasuredAssert, tolerance_of
from .items import InventoryAssert, MenuAssert

__unittest = __tracebackhide__ = True

_Seen = TypeVar("_Seen")


class PlayerStateAssert(MeasuredAssert[PlayerSnapshot]):
    def is_at(self, expected: Point, tolerance: float = TOLERANCE) -> Self:
        """The straight-line distance from the bot's feet is at most `tolerance`."""
        wanted, allowed = point(expected), tolerance_of(tolerance)
        return self._near(self._read().position, wanted, allowed)

    def is_in_world(self, world: World | str) -> Self:
        wanted = world_name(world)
        return self._equal(self._read().world, wanted, "be in the world {}")

    def has_health(self, health: float, tolerance: float = TOLERANCE) -> Self:
        wanted, allowed = finite(health, "health", least=0), tolerance_of(tolerance)
        return self._healthy(self._read().health, wanted, allowed)

    def has_game_mode(self, mode: GameMode | str) -> Self:
        wanted = choice(GameMode, mode, "a game mode")
        return self._equal(self._read().game_mode, wanted, "be in {} mode")

    def has_locale(self, locale: str) -> Self:
        """The locale that the server has for the bot, in any case."""
        wanted = text(locale, "a locale").lower()
        return self._equal(self._read().locale.lower(), wanted, "have the locale {}")

    def is_dead(self) -> Self:
        state = self._read()
        return self._check(state.is_dead, lambda: ("be dead", f"{state.health:g} health"))

    def is_alive(self) -> Self:
        state = self._read()
        return self._check(not state.is_dead, lambda: ("be alive", f"{state.health:g} health"))

    def is_op(self) -> Self:
        return self._is(self._read().is_op, "an operator")

    def is_sneaking(self) -> Self:
        return self._is(self._read().is_sneaking, "sneaking")

    def is_invulnerable(self) -> Self:
        return self._is(self._read().is_invulnerable, "invulnerable")

    def _is(self, holds: bool, state: str) -> Self:
        return self._check(holds, lambda: (f"be {state}", state if holds else f"not {state}"))


class PlayerAssert(PlayerStateAssert):
    """Each check reads the bot again. Searches in what it has received cover the history since `clear_messages`."""

    def __init__(self, player: Player) -> None:
        super().__init__(player.name, player.snapshot, player._require_material)
        self._player = player

    def has_name(self, name: str) -> Self:
        return self._equal(self._player.name, text(name, "a bot's name"), "have the name {}")

    def is_online(self) -> Self:
        return self._is(self._player.is_online(), "online")

    def is_offline(self) -> Self:
        return self._is(not self._player.is_online(), "offline")

    def has_permission(self, permission: str) -> Self:
        """The effective result, from whichever source."""
        return self._permitted(permission, True)

    def does_not_have_permission(self, permission: str) -> Self:
        return self._permitted(permission, False)

    def has_open_menu(self) -> Self:
        return self._menu_open(True)

    def does_not_have_open_menu(self) -> Self:
        return self._menu_open(False)

    def has_item_in_inventory(self, item: str | Item, amount: int | None = None) -> Self:
        """Some stack matches. With `amount`, those that match add up to exactly that."""
        self.inventory().has_item(item, amount)
        return self._checked()

    def does_not_have_item_in_inventory(self, item: str | Item) -> Self:
        return self.no.has_item_in_inventory(item)

    def has_equipped(self, slot: EquipmentSlot | str, item: str | Item) -> Self:
        """The item is in `main_hand`, `off_hand`, `feet`, `legs`, `chest` or `head`."""
        self.inventory().has_equipped(slot, item)
        return self._checked()

    def received_message(self, fragment: str) -> Self:
        """The chat, as plain text joined by newlines, contains `fragment`. So a match can span two messages."""
        wanted, messages = fragment_of(fragment), self._player.received_messages()
        return self._check(
            wanted in "\n".join(messages),
            lambda: (f"have received a message with {quoted(wanted)}", *newest(messages, "message", quoted)),
        )

    def has_clickable_chat_text(self, fragment: str) -> Self:
        """One click run in the chat contains `fragment`. A malformed component can never prove that none does."""
        wanted = fragment_of(fragment)
        runs: list[ClickAction] = []
        malformed: list[MalformedDataError] = []
        holds = False
        for component in self._player.chat_components():
            try:
                runs += component.click_actions()
                holds = holds or component.has_clickable_text(wanted)
            except MalformedDataError as error:
                malformed.append(error)
        if malformed and self._negated and not holds:
            raise malformed[0]
        unread = [f"{counted(len(malformed), 'malformed component')} could not be read"] if malformed else []
        return self._check(
            holds, lambda: (f"have the clickable text {quoted(wanted)}", *newest(runs, "click run", click_run), *unread)
        )

    def received_action_bar(self, fragment: str) -> Self:
        wanted = fragment_of(fragment)
        claim = f"have received an action bar with {quoted(wanted)}"
        return self._saw(self._player.action_bars(), lambda bar: wanted in bar, claim, "action bar", quoted)

    def received_title(self, fragment: str) -> Self:
        """One title or subtitle contains `fragment`."""
        wanted = fragment_of(fragment)
        return self._saw(
            self._player.titles(),
            lambda shown: wanted in shown.title or wanted in shown.subtitle,
            f"have received a title with {quoted(wanted)}",
            "title",
            _title,
        )

    def has_boss_bar(self, fragment: str) -> Self:
        """The title of a boss bar on screen now contains `fragment`."""
        wanted = fragment_of(fragment)
        claim = f"have a boss bar with {quoted(wanted)}"
        return self._saw(self._player.boss_bars(), lambda bar: wanted in bar.title, claim, "boss bar", _boss_bar)

    def has_sidebar(self, title: str) -> Self:
        """The title of the sidebar on screen now contains that text."""
        wanted, sidebar = fragment_of(title), self._player.sidebar()
        return self._check(
            sidebar is not None and wanted in sidebar.title,
            lambda: (f"have a sidebar titled {quoted(wanted)}", quoted(sidebar.title) if sidebar else "no sidebar"),
        )

    def has_sidebar_line(self, fragment: str) -> Self:
        """A line of the sidebar on screen now contains `fragment`."""
        wanted, sidebar = fragment_of(fragment), self._player.sidebar()
        lines = [line.text for line in sidebar.lines] if sidebar else []
        actual = counted(len(lines), "line") if sidebar else "no sidebar"
        return self._check(
            any(wanted in line for line in lines),
            lambda: (f"have a sidebar line with {quoted(wanted)}", actual, *map(quoted, lines)),
        )

    def heard_sound(self, sound: str) -> Self:
        """A sound with that key, such as `ui.button.click`, was played to the bot."""
        wanted = key(sound, "a sound")
        keys = [played.key for played in self._player.sounds()]
        return self._saw(keys, lambda played: played == wanted, f"have heard {short(wanted)}", "sound", short)

    def snapshot(self) -> PlayerStateAssert:
        """The bot's state frozen as it is now, so that later checks all see one tick."""
        state = self._read()
        return self._select(PlayerStateAssert(self._name, lambda: state))

    def inventory(self) -> InventoryAssert:
        """The inventory frozen as it is now."""
        inventory = self._player.inventory()
        return self._select(InventoryAssert(f"inventory of {self._name}", lambda: inventory))

    def menu(self) -> MenuAssert:
        """Whichever menu is open at each later check."""
        return self._select(live_menu(Menu(self._player)))

    def received_messages(self) -> list[str]:
        self._refuse_no("received_messages")
        return self._player.received_messages()

    def received_messages_text(self) -> str:
        self._refuse_no("received_messages_text")
        return self._player.received_messages_text()

    def chat_components(self) -> list[ChatComponentSnapshot]:
        self._refuse_no("chat_components")
        return self._player.chat_components()

    def _permitted(self, permission: str, wanted: bool) -> Self:
        holds = self._player.permissions.has(permission)
        actual = "granted" if holds else "not granted"
        return self._check(holds, lambda: (f"have the permission {permission}", actual), wanted=wanted)

    def _menu_open(self, wanted: bool) -> Self:
        menu = Menu(self._player).snapshot()
        return self._check(menu.open, lambda: ("have an open menu", menu), wanted=wanted)

    def _saw(
        self, seen: Sequence[_Seen], test: Callable[[_Seen], bool], claim: str, noun: str, show: Callable[[_Seen], str]
    ) -> Self:
        return self._check(any(map(test, seen)), lambda: (claim, *newest(seen, noun, show)))


def live_menu(menu: Menu) -> MenuAssert:
    return MenuAssert(f"menu of {menu.player.name}", menu.snapshot, menu.player._require_material)


def _title(shown: Title) -> str:
    return quoted(shown.title) + (f" over {quoted(shown.subtitle)}" if shown.subtitle else "")


def _boss_bar(bar: BossBar) -> str:
    return f"{quoted(bar.title)} ({bar.color}, {bar.progress:.0%})"
