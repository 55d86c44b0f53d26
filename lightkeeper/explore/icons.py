"""Telling a menu's icon that a player has taken from an item that it was given, or that it had put there."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..values.items import ClientOnlyMenu, InventorySnapshot, Item, ItemSnapshot, MenuSnapshot
from .findings import Finding, Kind, Symptom
from .steps import Action, anonymous, shape_of

CLICKS: Mapping[str, tuple[tuple[str, object], ...]] = {
    "left click": (),
    "right click": (("button", "right"),),
    "shift-click": (("shift", True),),
    "number key": (("hotbar_slot", 8),),
    "shift-right-click": (("button", "right"), ("shift", True)),
    "drop key": (("button", "drop"),),
    "off-hand key": (("button", "off_hand"),),
    "double click": (("button", "double"),),
    "middle click": (("button", "middle"),),
    "stack drop key": (("button", "drop"), ("shift", True)),
}
"""Every kind of click, the most common first, with the keywords of `click_slot`."""

_KINDS = {keywords: kind for kind, keywords in CLICKS.items()}
NOT_CANCELLED = "the click was not cancelled"


def icons_of(menu: MenuSnapshot) -> tuple[ItemSnapshot, ...]:
    return () if isinstance(menu, ClientOnlyMenu) else menu.own_items


def cursor_of(menu: MenuSnapshot) -> ItemSnapshot | None:
    return None if isinstance(menu, ClientOnlyMenu) else menu.cursor


class _Look(NamedTuple):
    """What makes two stacks the same item to a player."""

    material_key: str
    display_name: str
    lore: tuple[str, ...]


def _amounts(stacks: Iterable[ItemSnapshot | None]) -> Counter[_Look]:
    amounts: Counter[_Look] = Counter()
    for stack in filter(None, stacks):
        amounts[_Look(stack.material_key, stack.display_name, stack.lore)] += stack.amount
    return amounts


@dataclass(frozen=True)
class Holdings:
    """What is in a bot's menu, and what the bot has, on the pointer too."""

    menu: MenuSnapshot
    in_menu: Counter[_Look]
    carried: Counter[_Look]

    @classmethod
    def of(cls, menu: MenuSnapshot, inventory: Callable[[], InventorySnapshot], *, with_off_hand: bool) -> "Holdings":
        """An open menu shows all of the inventory but the off hand, which saves asking the server."""
        if menu.open and not with_off_hand and not isinstance(menu, ClientOnlyMenu):
            carried = [item for item in menu.items if item.slot >= menu.size]
        else:
            held = inventory()
            carried = [item for item in held.items if with_off_hand or item.slot < held.capacity]
        return cls(menu, _amounts(icons_of(menu)), _amounts([*carried, cursor_of(menu)]))


@dataclass
class _Menu:
    """What has been seen of the menus whose titles have one shape."""

    opener: str
    is_icon: dict[_Look, bool] = field(default_factory=dict)
    """False for an item that first came into the menu from a bot."""
    given: set[_Look] = field(default_factory=set)
    cancelled: set[str] = field(default_factory=set)
    """The kinds of click that were cancelled on an icon."""
    taken: defaultdict[str, set[_Look]] = field(default_factory=lambda: defaultdict(set))


class IconWatch:
    """Judges clicks, by all that it has seen of each menu."""

    def __init__(self) -> None:
        self._menus: dict[str, _Menu] = {}

    def judge(
        self,
        action: Action | None,
        before: Holdings,
        after: Holdings,
        opener: str,
        cancelled: Callable[[], bool | None],
    ) -> Symptom | None:
        """Whether `action` took an icon. With None for it, this only notes what the bot has put into the menu.

        `cancelled` says whether the server's events of this click were all cancelled, or None if it cannot tell.
        """
        title = shape_of(before.menu.title)
        menu = self._menus.setdefault(title, _Menu(opener))
        for item in before.in_menu:
            menu.is_icon.setdefault(item, True)
        for item in before.carried - after.carried:
            menu.is_icon.setdefault(item, False)
        if action is None or action.method != "click_slot":
            return None
        kind = _KINDS[action.keywords]
        clicked = next(iter(_amounts(each for each in icons_of(before.menu) if (each.slot,) == action.arguments)), None)
        is_same_menu = after.menu.open and after.menu.title == before.menu.title
        gone = before.in_menu - after.in_menu if is_same_menu else Counter()
        got = [item for item in after.carried - before.carried if item in before.in_menu and menu.is_icon[item]]
        dropped = [item for item in gone if item == clicked and menu.is_icon[item] and "drop" in kind]
        if not got and not dropped:
            if clicked and menu.is_icon[clicked] and kind not in menu.cancelled:
                should_move = kind == "left click" and not cursor_of(before.menu) and clicked not in gone
                if should_move if (known := cancelled()) is None else known:
                    menu.cancelled.add(kind)
            return None
        icon, known = (got or dropped)[0], cancelled()
        if icon not in gone if known is None else known:
            menu.given.update(got)
            menu.cancelled.add(kind)
            return None
        if known is None and not got:
            return None
        menu.taken[kind].add(icon)
        is_telling = bool(got) and icon not in before.carried and icon not in menu.given
        is_named = bool(icon.display_name or icon.lore) and anonymous(str(icon)) == str(icon)
        shown = Item(icon.material_key, display_name=icon.display_name or None, lore=icon.lore or None)
        checked = shown if known is None or (is_telling and is_named) else None
        summary = anonymous(
            f'{"an" if kind[0] in "aeiou" else "a"} {kind} takes {shown} out of the menu "{before.menu.title}"'
        )
        evidence = ("AssertionError", icon.material_key.partition(":")[2] if checked else NOT_CANCELLED)
        return Symptom(Kind.ICON, (title, kind), summary, evidence=evidence, icon=checked)

    def is_guarded(self, symptom: Symptom) -> bool:
        """Whether other clicks in that menu are cancelled. If none is, it is a chest, whose items are for taking."""
        return bool(self._menus[symptom.key[0]].cancelled)

    def one_per_cause(self, findings: Iterable[Finding]) -> list[Finding]:
        """Of the menus that one command leads to, one finding for the kinds of click that are never cancelled, and one
        for those that are cancelled only at times, as when the player cannot pay."""
        groups: defaultdict[tuple[str, bool], list[Finding]] = defaultdict(list)
        for finding in findings:
            title, kind = finding.symptom.key
            menu = self._menus[title]
            if menu.cancelled:
                groups[menu.opener, kind in menu.cancelled].append(finding)

        def rank(finding: Finding) -> tuple[object, ...]:
            title, kind = finding.symptom.key
            menu = self._menus[title]
            icons = 0 if kind in menu.cancelled else len(menu.taken[kind])
            return finding.symptom.icon is None, -icons, list(CLICKS).index(kind), finding.size

        return [min(group, key=rank) for group in groups.values()]
