"""The part of a player that sets its food, experience, effects, flight and velocity. `snapshot()` reads them."""

from typing import Self

from ..values.arguments import finite, flag, key, whole
from ..values.errors import InvalidArgumentError
from ..values.geometry import Point, Vec3, point
from ..values.players import Effect, StateChange
from .bot_context import BotContext
from .steps import Handle

_FULL_FOOD = 20
_FASTEST = 3.9
"""Blocks a tick, beyond which the older protocols cut a velocity short."""


class PlayerState(Handle):
    """The server makes each change, as a plugin would, and the bot has been told of it when the call returns."""

    _bot: BotContext

    def set_food_level(self, food_level: int, *, saturation: float | None = None) -> Self:
        """Set the food level, from 0 to 20, and with `saturation` also that, from 0 to 20."""
        level = whole(food_level, "a food level", least=0, most=_FULL_FOOD)
        reserve = None if saturation is None else finite(saturation, "saturation", least=0, most=_FULL_FOOD)
        return self._set_state(StateChange(food_level=level, saturation=reserve))

    def set_level(self, level: int, *, progress: float = 0) -> Self:
        """Set the experience level, and how full the bar towards the next is, from 0 to 1."""
        share = finite(progress, "the progress of a level", least=0, most=1)
        return self._set_state(StateChange(level=whole(level, "an experience level", least=0), level_progress=share))

    def set_flight(self, can_fly: bool = True, *, flying: bool = False) -> Self:
        """Allow or forbid flight, and with `flying` have the player in flight now."""
        if flag(flying, "flying") > flag(can_fly, "can_fly"):
            raise InvalidArgumentError("a player who cannot fly cannot be flying. Pass can_fly=True.")
        return self._set_state(StateChange(can_fly=can_fly, is_flying=flying))

    def set_velocity(self, velocity: Point) -> Self:
        """Set the velocity that the server has for the player, in blocks a tick. A bot does not move by it.

        The server's value soon decays. For what a plugin sent, read `received_velocity()`.
        """
        axes = (finite(axis, "a velocity along one axis", least=-_FASTEST, most=_FASTEST) for axis in point(velocity))
        return self._set_state(StateChange(velocity=Vec3(*axes)))

    def add_effect(self, effect: str, *, amplifier: int = 0, ticks: int | None = None) -> Self:
        """Give a potion effect such as `speed`, in place of any of its kind.

        `amplifier` is 0 for level I. With no `ticks`, the effect is endless.
        """
        strength = whole(amplifier, "an amplifier", least=0, most=127)
        given = Effect(strength, None if ticks is None else whole(ticks, "an effect's ticks", least=1))
        self._bot.gateway.bots.set_effect(self._bot.name, key(effect, "an effect"), given)
        return self

    def remove_effect(self, effect: str) -> Self:
        """Take away a potion effect such as `speed`. Not having it is no error."""
        self._bot.gateway.bots.set_effect(self._bot.name, key(effect, "an effect"), None)
        return self

    def _set_state(self, change: StateChange) -> Self:
        self._bot.gateway.bots.set_state(self._bot.name, change)
        return self
