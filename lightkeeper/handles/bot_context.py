"""What all the handles of one bot share."""

from dataclasses import replace
from typing import TypeVar
from uuid import UUID

from ..gateway import Gateway
from ..scope import Order, Scope
from ..values.arguments import finite
from ..values.errors import PlayerUnavailableError, Unavailable
from ..values.geometry import Vec3
from ..values.players import BotSpec
from .context import Context, ServerUnderTest
from .observer import Observer

_Entry = TypeVar("_Entry")


class _JoinedNames(dict[ServerUnderTest, dict[str, None]]):
    """One scope's bots on each server, so that they leave at once and not one barrier after another."""


def log_in(context: Context, specs: list[BotSpec], timeout: float | None) -> list[UUID]:
    seconds = None if timeout is None else finite(timeout, "a timeout in seconds", least=0)
    ids = context.gateway.bots.join(specs, None if context.server.debugging else seconds)
    invulnerable = context.server.invulnerable_bots

    def forget() -> None:
        for unique_id in ids:
            invulnerable.pop(unique_id, None)

    forget()
    invulnerable.update((each, spec.name) for spec, each in zip(specs, ids, strict=True) if not spec.vulnerable)
    context.server.defer(forget)
    return ids


def _remove_at_end(server: ServerUnderTest, name: str) -> Scope:
    """Give a bot to the server's present owner, which is returned."""
    owner = server.owner()
    joined = owner.state(_JoinedNames)
    if server not in joined:
        joined[server] = {}
        server.defer(lambda: server.gateway.bots.forget(list(joined.pop(server))), Order.BOTS)
    joined[server][name] = None
    return owner


class BotContext:
    """A joined bot's way to the gateway. It closes when the bot's scope ends, since a later bot may take the name."""

    def __init__(self, context: Context, spec: BotSpec) -> None:
        self.context = context
        self.name = spec.name
        """What the gateway calls it."""
        self.login = spec.login
        self.joins_as_op = spec.op
        self.scope = _remove_at_end(context.server, spec.name)
        self.permissions = dict.fromkeys(spec.permissions, True)
        self.observer = Observer(spec.name)
        self._spec = spec

    @property
    def gateway(self) -> Gateway:
        self.require_current()
        return self.context.gateway

    def require_current(self) -> None:
        if self.scope.ended:
            raise PlayerUnavailableError(self.name, Unavailable.REMOVED, "the test or class that joined it has ended")

    def is_online(self) -> bool:
        return not self.scope.ended and self.context.gateway.bots.is_online(self.name)

    def vouch_for_absence(self) -> None:
        """Call this before a check that something was not sent to the bot."""
        self.observer.vouch_for_absence(self.gateway)

    def history(self, entries: list[_Entry]) -> list[_Entry]:
        """Pass what the bot has received through this on its way to the test."""
        self.observer.vouch_for_history(self.gateway, empty=not entries)
        return entries

    def rejoin(self, world: str | None, at: Vec3 | None, timeout: float | None) -> UUID:
        if self.is_online():
            self.gateway.bots.remove(self.name)
        granted = tuple(node for node, value in self.permissions.items() if value)
        spec = replace(self._spec, world=world, at=at, permissions=granted, health=None, op=self.joins_as_op)
        (unique_id,) = log_in(self.context, [spec], timeout)
        self.observer.noticed = True
        self.observer = Observer(self.name)
        if self.scope.ended:
            self.scope = _remove_at_end(self.context.server, self.name)
        for node, value in self.permissions.items():
            if not value:
                self.gateway.bots.set_permission(self.name, node, False)
        return unique_id
