"""What came of a step, as far as the bots could see."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .steps import Action

_RECENT = 6
_MOST_EARLIER = 24


@dataclass(eq=False)
class Outcome:
    """One combination of replies and menu. `way` are the fewest actions that have led to it."""

    way: tuple[Action, ...]
    seen: int = 1
    chosen: int = 0


class History:
    """A round's actions outside menus, cut down to those that may explain its state.

    The latest are all kept. Of the earlier ones, each bot's first with each outcome is.
    """

    def __init__(self) -> None:
        self._recent: deque[tuple[Action, Outcome | None]] = deque()
        self._earlier: dict[tuple[int | None, Outcome], Action] = {}

    def add(self, action: Action, outcome: Outcome | None) -> None:
        if not action.in_menu:
            self._recent.append((action, outcome))
        if len(self._recent) > _RECENT:
            action, outcome = self._recent.popleft()
            if outcome:
                self._earlier.setdefault((action.bot, outcome), action)

    def actions(self) -> tuple[Action, ...]:
        return *list(self._earlier.values())[-_MOST_EARLIER:], *(action for action, _ in self._recent)


def choose_rare(outcomes: Sequence[Outcome], random: Random) -> Outcome:
    """A rare outcome is mostly one past the plugin's checks. One that never comes again loses its favour too."""
    (outcome,) = random.choices(outcomes, [1 / (3 + each.seen + each.chosen) for each in outcomes])
    outcome.chosen += 1
    return outcome
