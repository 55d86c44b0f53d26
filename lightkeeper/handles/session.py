"""One server as tests see it: the four facets, and the scopes that end what tests make."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import partial

from ..gateway import Gateway
from ..values.arguments import several
from ..values.errors import InvalidArgumentError, ServerUnavailableError
from .bots import Bots
from .clock import Clock, active_clocks
from .events import Events
from .log import ErrorBook
from .names import Names
from .scope import Fixtures, Scope
from .server import Server
from .worlds import Worlds


class Session:
    """The facets over one gateway. A `patient` session is being debugged, so its waits have no deadlines."""

    def __init__(self, gateway: Gateway, *, allow_errors: Sequence[str] = (), patient: bool = False) -> None:
        self.gateway = gateway
        self.clock = Clock(gateway, patient=patient)
        self._together = False
        self.names = Names()
        self.scopes = [Scope()]
        self.log = ErrorBook(gateway, self.scopes, several(allow_errors, "allow_errors"))
        self.server = Server(gateway, self.log)
        self.worlds = Worlds(self)
        self.bots = Bots(self)
        self.events = Events(self)

    @property
    def fixtures(self) -> Fixtures:
        """Where a new bot, capture or world belongs."""
        return self.scopes[-1].fixtures

    @contextmanager
    def together(self) -> Iterator[None]:
        """A block inside another is part of the outer one."""
        outer, self._together = self._together, True
        try:
            with nullcontext() if outer else self.gateway.bots.together():
                yield
        finally:
            self._together = outer

    def refuse_in_together(self, action: str) -> None:
        if self._together:
            raise InvalidArgumentError(f"{action}() needs the server's answer, so it cannot be inside together()")

    def open_scope(self) -> None:
        self.scopes.append(Scope())

    def empty_scope(self) -> None:
        """Remove the innermost scope's captures, bots and worlds. Every step runs, even if one fails.

        The scope stays open, so `log.take_unallowed()` can judge what their leaving logged by the test's own rules.
        """
        fixtures = self.fixtures
        fixtures.ended = True
        self.scopes[-1].fixtures = Fixtures()
        # Captures go first: one that is armed to cancel could keep a bot or a world from leaving.
        steps = [partial(self.gateway.events.close, capture) for capture in fixtures.captures]
        if fixtures.bots:
            steps.append(partial(self.gateway.bots.forget, list(dict.fromkeys(fixtures.bots))))
        steps += [partial(self.gateway.worlds.delete, world) for world in fixtures.worlds]
        with ExitStack() as stack:
            for step in reversed(steps):
                stack.callback(_unless_down, step)

    def close_scope(self) -> None:
        """Empty the innermost scope, then drop its errors and its rules for them."""
        try:
            self.empty_scope()
        finally:
            self.scopes.pop()
            if not self.scopes:
                self.open_scope()

    def reseed(self, seed: int) -> None:
        """Make the names generated from now on follow `seed`."""
        self.names.seed = seed

    def activate(self) -> None:
        """Have `eventually`, `wait_until` and `consistently` keep this server's time."""
        self.deactivate()
        active_clocks.append(self.clock)

    def deactivate(self) -> None:
        if self.clock in active_clocks:
            active_clocks.remove(self.clock)


def _unless_down(step: Callable[[], None]) -> None:
    with suppress(ServerUnavailableError):
        step()
