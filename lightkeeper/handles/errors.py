"""The server's logged errors, as a test sees them."""

from typing import Self

from ..values.server import ServerErrorSnapshot
from .context import Context
from .log import ErrorLog, ErrorMatch, error_rule
from .steps import Handle


class ServerErrors(Handle):
    """The errors and warnings in the server's log."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def captured(self) -> list[ServerErrorSnapshot]:
        """The entries from boot and from between tests, then this test's, allowed or not. `phase` tells them apart.

        It keeps the newest 200 from boot, the newest 200 from between tests, and all of this test's.
        """
        return self._log.captured()

    def allow(self, match: ErrorMatch) -> Self:
        """Let matching entries pass in this test, whenever they were logged.

        `match` is a fragment of the entry, the class of a Python plugin's exception, or a predicate. A fragment is
        looked for in the logger's name, the message, the exception and its stack trace. In `setUpClass`, the rule lasts
        for the class.
        """
        self._log.allow(error_rule(match))
        return self

    def clear(self) -> Self:
        """Forget the entries so far, so that they fail nothing. Later tests still see those from outside tests."""
        self._log.clear()
        return self

    @property
    def _log(self) -> ErrorLog:
        return self._context.checked_server().log

    def _label(self) -> str:
        return "server.errors"
