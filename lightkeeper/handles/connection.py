"""What all the handles of one bot share."""

from dataclasses import replace
from typing import TYPE_CHECKING
from uuid import UUID

from ..gateway import Gateway
from ..values.arguments import finite
from ..values.errors import PlayerUnavailableError, Unavailable
from ..values.geometry import Vec3
from ..values.players import BotSpec

if TYPE_CHECKING:
    from .session import Session


def log_in(session: "Session", specs: list[BotSpec], timeout: float | None) -> list[UUID]:
    seconds = None if timeout is None else finite(timeout, "a timeout in seconds", least=0)
    return session.gateway.bots.join(specs, None if session.clock.patient else seconds)


class Connection:
    """A bot's way to the gateway, which closes when its scope ends: a later bot may have the same name."""

    def __init__(self, session: "Session", spec: BotSpec) -> None:
        self.session = session
        self.name = spec.name
        self.fixtures = session.fixtures
        self.permissions = dict.fromkeys(spec.permissions, True)
        self._spec = spec

    @property
    def gateway(self) -> Gateway:
        self.require_current()
        return self.session.gateway

    def require_current(self) -> None:
        if self.fixtures.ended:
            raise PlayerUnavailableError(self.name, Unavailable.REMOVED, "the test or class that joined it has ended")

    def is_online(self) -> bool:
        return not self.fixtures.ended and self.session.gateway.bots.is_online(self.name)

    def rejoin(self, world: str | None, at: Vec3 | None, timeout: float | None) -> None:
        if self.is_online():
            self.gateway.bots.remove(self.name)
        granted = tuple(node for node, value in self.permissions.items() if value)
        log_in(self.session, [replace(self._spec, world=world, at=at, permissions=granted, health=None)], timeout)
        if self.fixtures.ended:
            self.fixtures = self.session.fixtures
            self.fixtures.bots.append(self.name)
        for node, value in self.permissions.items():
            if not value:
                self.gateway.bots.set_permission(self.name, node, False)
