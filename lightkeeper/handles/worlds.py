"""Finding and creating worlds."""

from typing import TYPE_CHECKING

from ..values.arguments import choice, text
from ..values.errors import InvalidArgumentError
from ..values.worlds import Environment, WorldSpec, WorldType, world_seed
from . import inputs
from .world import World

if TYPE_CHECKING:
    from .session import Session


class Worlds:
    """The server's worlds. One that a test or class makes is deleted after it."""

    def __init__(self, session: "Session") -> None:
        self._session = session

    def names(self) -> list[str]:
        """The loaded worlds, the main one first."""
        return self._session.gateway.worlds.names()

    def main(self) -> World:
        """The world that players join by default. What a test changes in it outlasts the test."""
        return self._handle(self.names()[0])

    def named(self, name: str) -> World:
        """A world that is already loaded, such as one from the settings or one that a plugin made."""
        loaded = self.names()
        if name not in loaded:
            raise InvalidArgumentError(f"no world named {name!r} is loaded. The loaded ones are: {', '.join(loaded)}")
        return self._handle(name)

    def create(
        self,
        name: str | None = None,
        *,
        world_type: WorldType | str = WorldType.FLAT,
        environment: Environment | str = Environment.NORMAL,
        seed: int = 0,
    ) -> World:
        """A new world with no daylight cycle, weather or mobs. With no `name`, it gets a unique one."""
        spec = WorldSpec(
            self._new_name(name),
            choice(WorldType, world_type, "a world type"),
            choice(Environment, environment, "an environment"),
            world_seed(seed),
        )
        self._session.gateway.worlds.create(spec)
        return self._adopt(spec.name)

    def from_template(self, template: str, *, name: str | None = None) -> World:
        """A new copy of a world from the settings. With no `name`, it gets a unique one."""
        name = self._new_name(name)
        self._session.gateway.worlds.copy_template(text(template, "a template's name"), name)
        return self._adopt(name)

    def _new_name(self, name: str | None) -> str:
        return self._session.names.next("lk_world_") if name is None else inputs.world_name(name)

    def _adopt(self, name: str) -> World:
        self._session.fixtures.worlds.append(name)
        return self._handle(name)

    def _handle(self, name: str) -> World:
        owners = (scope.fixtures for scope in reversed(self._session.scopes) if name in scope.fixtures.worlds)
        return World(self._session.gateway, name, next(owners, None))
