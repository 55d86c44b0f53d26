"""What came of a step, as far as the bots could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from .steps import Action


@dataclass
class Outcome:
    """One combination of replies and menu. `way` are the actions that first led to it."""

    way: tuple[Action, ...]
    seen: int = 1
    chosen: int = 0


def choose_rare(outcomes: Sequence[Outcome], random: Random) -> Outcome:
    """A rare outcome is mostly one past the plugin's checks. One that never comes again loses its favour too."""
    (outcome,) = random.choices(outcomes, [1 / (3 + each.seen + each.chosen) for each in outcomes])
    outcome.chosen += 1
    return outcome
