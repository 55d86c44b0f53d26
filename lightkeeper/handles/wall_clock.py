"""The wall clock that plugins read."""

from datetime import UTC, datetime, timedelta
from typing import Self

from ..values.arguments import finite
from ..values.errors import InvalidArgumentError
from .context import Context
from .steps import Handle

# Java counts nanoseconds in 64 bits, which is 292 years.
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(2200, 1, 1, tzinfo=UTC)


class Clock(Handle):
    """The plugins' wall clock. It keeps running, outlasts the test and a restart, and never goes back by itself."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def now(self) -> datetime:
        """The time that a plugin would read now, in UTC."""
        return datetime.now(UTC) + self._context.gateway.server.clock_offset()

    def advance(self, amount: float | timedelta) -> Self:
        """Jump forward by seconds or a timedelta, without running the ticks between.

        It returns once the timers whose time has come have run, and their effects have reached the bots.
        """
        seconds = amount.total_seconds() if isinstance(amount, timedelta) else finite(amount, "a number of seconds")
        if seconds < 0:
            raise InvalidArgumentError(f"the clock cannot advance by {amount}. To turn it back, use set(datetime).")
        if seconds >= (_LATEST - self.now()).total_seconds():
            raise InvalidArgumentError(f"advancing by {amount} would pass the year {_LATEST.year}, the clock's limit")
        server = self._context.gateway.server
        server.set_clock_offset(server.clock_offset() + timedelta(seconds=seconds))
        return self

    def set(self, moment: datetime) -> Self:
        """Jump to a time, like `advance`, but backward too. A datetime with no zone is in local time."""
        if not isinstance(moment, datetime):
            raise InvalidArgumentError(f"expected a datetime, such as datetime(2030, 1, 1, tzinfo=UTC), not {moment!r}")
        if not _EARLIEST.year <= moment.year < _LATEST.year:
            raise InvalidArgumentError(f"the clock goes from {_EARLIEST.year} to {_LATEST.year - 1}, not to {moment}")
        self._context.gateway.server.set_clock_offset(moment.astimezone(UTC) - datetime.now(UTC))
        return self

    def _label(self) -> str:
        return "server.clock"
