"""What the handles share: one server under test, and the scopes that use it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from uuid import UUID

from ..gateway import Gateway
from ..scope import Order, Scope, open_scopes, run_scope
from ..values.arguments import several
from ..values.errors import InvalidArgumentError, ServerUnavailableError
from ..values.known_names import use_names_of
from .known_names import ServerNames
from .log import ErrorLog
from .names import Names

_UNLESS_DOWN = suppress(ServerUnavailableError)


class ServerUnderTest:
    """One server's gateway, and what the handles know about it. While `debugging`, no wait has a deadline."""

    def __init__(self, gateway: Gateway, *, allow_errors: Sequence[str] = (), debugging: bool = False) -> None:
        self.gateway = gateway
        self.debugging = debugging
        self.names = Names()
        self.log = ErrorLog(gateway, self.log_owner, several(allow_errors, "allow_errors"))
        self.invulnerable_bots: dict[UUID, str] = {}
        """The names of the bots that joined without `vulnerable=True`."""
        self.known_names = ServerNames(gateway)
        self.ends_with: Scope | None = None
        """The scope after which nothing will use this server again, if there is one."""
        self._together = False

    def use_in(self, scope: Scope) -> None:
        """From now on, what is made or printed on this server belongs to `scope`."""
        scope.state(UsedServers).append(self)
        scope.state(_OutputStarts)[self] = self.gateway.server.output_position()
        use_names_of(self.known_names, scope)

    def output_start(self) -> int:
        """Where the console ended when the owner began to use this server."""
        return self.owner().state(_OutputStarts).get(self, 0)

    @property
    def is_together(self) -> bool:
        return self._together

    def log_owner(self) -> Scope:
        """The innermost open scope that uses this server. What is logged now belongs to it."""
        for scope in reversed(open_scopes):
            if self in scope.state(UsedServers):
                return scope
        return run_scope()

    def owner(self) -> Scope:
        """The scope to which a bot, a world or anything else that is made on this server now belongs."""
        for scope in reversed(open_scopes):
            if self in scope.state(UsedServers) and self not in scope.state(WatchedServers):
                return scope
        return run_scope()

    def defer(self, undo: Callable[[], object], order: Order = Order.LAST) -> Scope:
        """Have the owner, which is returned, call `undo` when it ends. A server that is down by then is no error."""
        owner = self.owner()
        owner.defer(self.unless_down(undo), order)
        return owner

    @staticmethod
    def unless_down(undo: Callable[[], object]) -> Callable[[], None]:
        def attempt() -> None:
            with _UNLESS_DOWN:
                undo()

        return attempt

    @contextmanager
    def together(self) -> Iterator[None]:
        """Hold back the bots' actions. A block inside another is part of the outer one."""
        nested, self._together = self._together, True
        try:
            with nullcontext() if nested else self.gateway.bots.together():
                yield
        finally:
            self._together = nested

    def refuse_in_together(self, action: str) -> None:
        if self._together:
            raise InvalidArgumentError(f"{action}() needs the server's answer, so it cannot be inside together()")


class _OutputStarts(dict[ServerUnderTest, int]):
    """Where each server's console ended when one scope began to use it."""


class UsedServers(list[ServerUnderTest]):
    """The servers that one scope uses, the newest last."""


class WatchedServers(set[ServerUnderTest]):
    """Those among them for whose errors the scope answers, while an enclosing `start()` block owns what is made."""


def servers_in_use() -> list[ServerUnderTest]:
    """The servers of all open scopes, each once, the innermost scope's first."""
    used = (server for scope in reversed(open_scopes) for server in reversed(scope.state(UsedServers)))
    return list(dict.fromkeys(used))


class Context:
    """A handle's way to its server. It closes when `scope`, the scope of the handle's session, ends."""

    def __init__(self, server: ServerUnderTest, scope: Scope) -> None:
        self.server = server
        self.scope = scope

    @property
    def gateway(self) -> Gateway:
        return self.checked_server().gateway

    def checked_server(self) -> ServerUnderTest:
        require_open(self.scope)
        return self.server


def require_open(scope: Scope) -> None:
    if scope.ended:
        raise InvalidArgumentError(
            "this session has ended, with the `with` block or the fixture that gave it. "
            "Use it inside that block, or start another."
        )
