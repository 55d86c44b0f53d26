"""The menus that bots have seen: how to get to each, and which of its clicks have been tried."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ..values.items import MenuSnapshot
from .icons import CLICKS, icons_of
from .steps import Action, anonymous, shape_of

_MOST_VARIANTS = 12
"""How many titles or layouts of one menu are kept apart. A menu that shows a balance has no end of them."""
_LONGEST_ROUTE = 10
_MOST_MISSES = 3
_STORAGE_SLOTS = 27
_OWN = "own"
_ORDER = {kind: number for number, kind in enumerate(CLICKS)}


class Click(NamedTuple):
    title: str
    slot: int
    material: str
    """Empty for an empty slot, and `_OWN` for one of the player's own."""
    kind: str

    @property
    def rank(self) -> int:
        """Icons come before empty slots, and common kinds of click before rare ones."""
        return _ORDER[self.kind] * (1 if self.material else 3) + (0 if self.material else 2)


@dataclass
class Screen:
    """One layout of a menu. `route` is what one bot did to get there from having no menu open."""

    title: str
    clicks: list[Click]
    untried: list[Click]
    route: tuple[Action, ...]
    misses: int = 0
    earlier: tuple[Action, ...] = ()
    """What the bots had done when it was first seen. It may show only after that, as a list shows what was added."""


class Menus:
    def __init__(self) -> None:
        self.screens: dict[tuple[object, ...], Screen] = {}
        self.tried: set[Click] = set()
        self._variants: Counter[str] = Counter()

    def screen(self, menu: MenuSnapshot, route: Sequence[Action], random: Random) -> Screen:
        """What is known of an open menu, to which `route` has just led."""
        title, shape = anonymous(menu.title), shape_of(menu.title)
        materials = {icon.slot: icon.material_key for icon in icons_of(menu)}
        key = (title, menu.size, *materials.items())
        if key not in self.screens:
            is_kept = self._variants[shape] < _MOST_VARIANTS
            # The first slot of the player's storage, and the first of its hotbar, stand for its others.
            materials |= dict.fromkeys((menu.size, menu.size + _STORAGE_SLOTS), _OWN)
            slots = sorted({*range(menu.size), *materials})
            clicks = [Click(title, slot, materials.get(slot, ""), kind) for slot in slots for kind in CLICKS]
            if not is_kept:
                return Screen(title, clicks, [], ())
            random.shuffle(clicks)
            # Of a border of equal panes, one comes early.
            first = {material: slot for slot, material in reversed(materials.items())} | {_OWN: slots[-1]}
            named = {icon.slot for icon in icons_of(menu) if icon.display_name.strip()} | set(first.values())
            untried = sorted(clicks, key=lambda click: click.rank + 4 * (click.slot not in named), reverse=True)
            self._variants[shape] += 1
            self.screens[key] = Screen(title, clicks, untried, ())
        screen = self.screens[key]
        if 0 < len(route) <= _LONGEST_ROUTE and (not screen.route or screen.misses or len(route) < len(screen.route)):
            screen.route, screen.misses = tuple(route), 0
        return screen

    def next_untried(self, screen: Screen) -> Click | None:
        while screen.untried and screen.untried[-1] in self.tried:
            screen.untried.pop()
        return screen.untried[-1] if screen.untried else None

    def promise(self, screen: Screen) -> float:
        """How much the next untried click is worth, from 0 to 1. A common click on an icon is worth the most."""
        click = self.next_untried(screen)
        return 0 if click is None else 1 if click.rank < 4 else 0.3

    def choose_click(self, screen: Screen, bot: int, random: Random) -> Action:
        click = self.next_untried(screen) if random.random() < 0.85 else None
        if click is None:
            on_items = [each for each in screen.clicks if each.material]
            common = [each for each in on_items if each.material != _OWN and each.rank <= random.choice((0, 1))]
            click = random.choice(random.choices((common, on_items, screen.clicks), (5, 3, 2))[0] or screen.clicks)
        self.tried.add(click)
        return Action(bot, "click_slot", (click.slot,), CLICKS[click.kind], in_menu=True)

    def unfinished(self) -> list[Screen]:
        """Those with a click that is still to try, and a route that has not failed too often."""
        return [
            each
            for each in self.screens.values()
            if each.route and each.misses < _MOST_MISSES and self.next_untried(each)
        ]

    def route_for(self, screen: Screen, bot: int) -> list[Action]:
        """Count an attempt to reach `screen`. Arriving clears the count. A second attempt prepares more."""
        earlier = screen.earlier if screen.misses == 1 else ()
        screen.misses += 1
        return [*earlier, *(replace(action, bot=bot) for action in screen.route)]

    def coverage(self) -> dict[str, tuple[int, int]]:
        """For each title, the clicks that were tried, and all that there are."""
        clicks: dict[str, set[Click]] = {}
        for screen in self.screens.values():
            clicks.setdefault(screen.title, set()).update(screen.clicks)
        return {title: (len(each & self.tried), len(each)) for title, each in clicks.items()}
