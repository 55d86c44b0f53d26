"""Finding and creating worlds."""

from ..scope import Order
from ..values.arguments import choice, text
from ..values.worlds import Environment, WorldSpec, WorldType, world_seed
from . import inputs
from .context import Context
from .steps import Handle
from .world import MadeWorlds, World, not_loaded


class Worlds(Handle):
    """The server's worlds. One that a test or class makes is deleted after it."""

    def __init__(self, context: Context) -> None:
        self._context = context

    def names(self) -> list[str]:
        """The loaded worlds, the main one first."""
        return self._context.gateway.worlds.names()

    def main(self) -> World:
        """The world that players join by default. What a test changes in it outlasts the test."""
        return World(self._context, self.names()[0])

    def named(self, name: str) -> World:
        """A world that is already loaded, such as one from the settings or one that a plugin made."""
        loaded = self.names()
        if name not in loaded:
            raise not_loaded(name, loaded)
        return World(self._context, name)

    def create(
        self,
        name: str | None = None,
        *,
        world_type: WorldType | str = WorldType.FLAT,
        environment: Environment | str = Environment.NORMAL,
        seed: int = 0,
    ) -> World:
        """A new world with no daylight cycle, weather or mobs. With no `name`, it gets a unique one.

        `world_type` is `flat` or `normal`, and `environment` is `normal`, `nether` or `the_end`. A name has up to 64
        ASCII letters, digits, `_`, `.` and `-`.
        """
        spec = WorldSpec(
            self._new_name(name),
            choice(WorldType, world_type, "a world type"),
            choice(Environment, environment, "an environment"),
            world_seed(seed),
        )
        self._context.gateway.worlds.create(spec)
        return self._delete_at_end(spec.name)

    def from_template(self, template: str, *, name: str | None = None) -> World:
        """A new copy of a world from the settings. With no `name`, it gets a unique one."""
        name = self._new_name(name)
        self._context.gateway.worlds.copy_template(text(template, "a template's name"), name)
        return self._delete_at_end(name)

    def _new_name(self, name: str | None) -> str:
        return self._context.server.names.next("lk_world_") if name is None else inputs.world_name(name)

    def _delete_at_end(self, name: str) -> World:
        server = self._context.server
        owner = server.defer(lambda: server.gateway.worlds.delete(name), Order.WORLDS)
        owner.state(MadeWorlds).add((server, name))
        return World(self._context, name)
