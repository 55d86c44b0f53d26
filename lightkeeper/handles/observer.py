"""A bot that has lost its connection receives nothing more, so it cannot show that something was not sent."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..gateway import Gateway
from ..scope import current_scope
from ..values.errors import MalformedDataError, PlayerUnavailableError, ServerUnavailableError
from ..values.source import users_line
from ..values.suspicion import warn
from .steps import Steps

__unittest = __tracebackhide__ = True


class _Watches:
    depth = 0


@contextmanager
def watching() -> Iterator[None]:
    """Mark the checks inside as claims about a stretch of time, as those of `consistently` are."""
    watches = current_scope().state(_Watches)
    watches.depth += 1
    try:
        yield
    finally:
        watches.depth -= 1


class Observer:
    """One connection of a bot, as a witness that something did not arrive."""

    def __init__(self, name: str) -> None:
        self.noticed = False
        """Whether the test has seen that the connection ended."""
        self._name = name

    def vouch_for_absence(self, gateway: Gateway) -> None:
        """Before a check of absence. If the bot has gone, that fails a watch, and otherwise may give a warning."""
        if cause := self._loss(gateway):
            if isinstance(cause, MalformedDataError):
                raise cause
            self._object(cause)

    def vouch_for_history(self, gateway: Gateway, *, empty: bool) -> None:
        """After a plain read, which may be a check of absence if it found nothing or is part of a watch."""
        if not self.noticed and (empty or current_scope().state(_Watches).depth) and (cause := self._loss(gateway)):
            self._object(cause)

    def _loss(self, gateway: Gateway) -> Exception | None:
        try:
            if not gateway.bots.is_online(self._name):
                gateway.bots.snapshot(self._name)
        except (PlayerUnavailableError, ServerUnavailableError, MalformedDataError) as cause:
            return cause
        return None

    def _object(self, cause: Exception) -> None:
        detail = cause.detail if isinstance(cause, PlayerUnavailableError) else str(cause).partition("\n")[0]
        problem = f"{self._name} is disconnected{f' ({detail})' * bool(detail)}, so it cannot receive anything"
        scope, line = current_scope(), users_line()
        if scope.state(_Watches).depth:
            raise AssertionError(f"{problem}, and an absence proves nothing")

        def warn_unless_noticed() -> None:
            errors = (step.error for step in scope.state(Steps).kept if isinstance(step.error, PlayerUnavailableError))
            if not self.noticed and not any(error.name == self._name for error in errors):
                warn(f"{problem}, and an absence proves little. If that is expected, assert is_offline().", line)

        # A server that is down was stopped by the test, or fails it anyway.
        if not isinstance(cause, ServerUnavailableError):
            scope.check_at_end(warn_unless_noticed)
