"""A world, and live references to the blocks and entities in it."""

from collections.abc import Iterable
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from ..gateway import WorldsPort
from ..scope import open_scopes
from ..values.arguments import choice, flag, key, sendable, several, short, shown, text, whole
from ..values.blocks import BlockSpec, BlockStateSnapshot
from ..values.comparisons import Key, never_equal_to, warn_if_set_by_assignment
from ..values.entities import EntityFilter, EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.geometry import WORLD_EDGE, BlockPos, Point, Position, block_pos, place
from ..values.items import InventorySnapshot, Item, as_item
from ..values.known_names import Registry
from ..values.screen import SignText
from ..values.spelling import did_you_mean
from ..values.truth import answer_without_brackets
from ..values.typed import SIGN_LINES
from ..values.worlds import Weather, WorldSnapshot, time_of_day
from .context import Context, ServerUnderTest
from .known_names import suggesting
from .steps import Handle


class MadeWorlds(set[tuple[ServerUnderTest, str]]):
    """The server and name of each world that one scope has made."""


@never_equal_to(str, advice="Compare its name.")
@answer_without_brackets("exists")
class World(Handle):
    """One world. Methods read its live state, and two handles of the same world are equal."""

    def __init__(self, context: Context, name: str) -> None:
        self._context = context
        made = (context.server, name)
        self._scope = next((scope for scope in reversed(open_scopes) if made in scope.state(MadeWorlds)), None)
        self.name = name
        """The name by which the server knows this world."""

    def __repr__(self) -> str:
        return f"<World {self.name}>"

    if not TYPE_CHECKING:  # To a type checker, this method would allow any attribute.

        def __setattr__(self, name: str, value: object) -> None:
            warn_if_set_by_assignment(self, name)
            super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, World) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self.name)

    def exists(self) -> bool:
        """Whether the server has this world loaded."""
        return not self._ended() and self.name in self._context.gateway.worlds.names()

    def snapshot(self) -> WorldSnapshot:
        """The world's type, environment, seed, spawn, time and weather, as the server has them now."""
        return self._port().snapshot(self.name)

    def set_time(self, time: int) -> Self:
        """Set the time of day in ticks, from 0 to 23,999: 6,000 is noon and 18,000 is midnight."""
        self._port().set_time(self.name, time_of_day(time))
        return self

    def set_weather(self, weather: Weather | str) -> Self:
        """Set `clear`, `rain` or `thunder`."""
        self._port().set_weather(self.name, choice(Weather, weather, "the weather"))
        return self

    def block_at(self, pos: Position) -> "BlockRef":
        """A live reference to the block there. Making one reads nothing."""
        return BlockRef(self, block_pos(pos))

    def block_type_at(self, pos: Position) -> str:
        """The material key of the block there now."""
        return self.block_at(pos).material()

    def set_block_at(self, pos: Position, block: BlockSpec | str) -> Self:
        """Set a block such as `"stone"` or `"oak_stairs[half=top]"`. No player is involved."""
        place_at, spec = block_pos(pos), BlockSpec.parse(block)
        with suggesting((Registry.BLOCK, spec.material_key)):
            self._port().set_block_at(self.name, place_at, spec)
        return self

    def load_chunk(self, chunk_x: int, chunk_z: int) -> Self:
        """Load a chunk, and keep it loaded until `unload_chunk`."""
        self._port().load_chunk(self.name, *_chunk(chunk_x, chunk_z))
        return self

    def unload_chunk(self, chunk_x: int, chunk_z: int) -> Self:
        """Unload a chunk, given in chunk coordinates. One that a player is near is refused."""
        self._port().unload_chunk(self.name, *_chunk(chunk_x, chunk_z))
        return self

    def is_chunk_loaded(self, chunk_x: int, chunk_z: int) -> bool:
        """Whether the server has the chunk loaded now. Asking does not load it."""
        return self._port().is_chunk_loaded(self.name, *_chunk(chunk_x, chunk_z))

    def entities(self) -> "EntityQuery":
        """A query for every entity in the loaded chunks, players included. Making one reads nothing."""
        return EntityQuery(self, EntityFilter(self.name))

    def spawn_entity(self, entity_type: str, at: Point, *, name: str | None = None) -> EntitySnapshot:
        """Spawn an entity such as `"zombie"`, with `name` as its custom name."""
        custom_name = None if name is None else text(name, "an entity's name")
        type_key = key(entity_type, "an entity type")
        with suggesting((Registry.ENTITY_TYPE, type_key)):
            return self._port().spawn(self.name, type_key, place(at), custom_name)

    def _label(self) -> str:
        return self.name

    def _identity(self) -> tuple[object, ...]:
        return self._context.server, self.name, self._scope

    def _ended(self) -> bool:
        return self._scope is not None and self._scope.ended

    def _port(self) -> WorldsPort:
        if self._ended():
            raise InvalidArgumentError(
                f"the world {self.name} was deleted after the test or class that made it. "
                "Create it in setUpClass to share it between tests."
            )
        return self._context.gateway.worlds


def world_name(world: World | str) -> str:
    """The name by which the gateway knows a world that has not been deleted."""
    if isinstance(world, World):
        world._port()
        return world.name
    return text(world, "a world's name (or a World)")


def not_loaded(name: str, loaded: list[str]) -> InvalidArgumentError:
    advice = did_you_mean(str(name), loaded)
    return InvalidArgumentError(f"no world named {name!r} is loaded.{advice} The loaded ones are: {', '.join(loaded)}")


def _chunk(x: int, z: int) -> tuple[int, int]:
    edge = WORLD_EDGE // 16
    return whole(x, "a chunk's x", least=-edge, most=edge), whole(z, "a chunk's z", least=-edge, most=edge)


@never_equal_to(str, BlockSpec, advice="Use matches().")
class BlockRef(Handle):
    """The address of a block. Each method reads the block again."""

    def __init__(self, world: World, pos: BlockPos) -> None:
        self._world = world
        self.world_name = world.name
        """The name of the block's world."""
        self.pos = pos
        """The block's position."""

    def __repr__(self) -> str:
        return f"<BlockRef {self.pos} in {self.world_name}>"

    def snapshot(self) -> BlockStateSnapshot:
        """The block's material and properties now, frozen."""
        return self._world._port().block_at(self.world_name, self.pos)

    def state(self) -> BlockStateSnapshot:
        """The block's material and properties now, frozen. This is another name for `snapshot`."""
        return self.snapshot()

    def material(self) -> str:
        """The key of the block that is there now, such as `minecraft:stone`."""
        return Key(self.state().material_key)

    def matches(self, spec: BlockSpec | str) -> bool:
        """Whether the material is the same, and so is each property that `spec` names."""
        wanted = BlockSpec.parse(spec)
        return self.state().matches(wanted)

    def sign(self) -> SignText:
        """The text that the server has on this sign now. Any other block raises InvalidArgumentError."""
        return self._world._port().sign(self.world_name, self.pos)

    def set_sign(self, lines: Iterable[str], *, back: bool = False) -> Self:
        """Write up to four lines on the front of this sign, or on its `back`. No player is involved."""
        written = [sendable(line, "a sign's line") for line in several(lines, "a sign's lines")]
        if len(written) > SIGN_LINES:
            raise InvalidArgumentError(f"a sign has {SIGN_LINES} lines, not {len(written)}: {shown(written)}")
        padded = written + [""] * (SIGN_LINES - len(written))
        self._world._port().set_sign(self.world_name, self.pos, padded, flag(back, "back"))
        return self

    def contents(self) -> InventorySnapshot:
        """What this container holds now, frozen. Each half of a double chest has its own 27 slots.

        On Minestom they are the block's `Items` tag, which opens no menu by itself.
        """
        return self._world._port().contents(self.world_name, self.pos)

    def set_item(self, slot: int, item: str | Item | None) -> Self:
        """Put a material or an `Item` in a slot of this container, or with None empty the slot."""
        stack = None if item is None else as_item(item)
        self._world._port().set_item(self.world_name, self.pos, whole(slot, "a slot", least=0), stack)
        return self

    def _label(self) -> str:
        return f"block at {self.pos} in {self.world_name}"


class EntityQuery(Handle):
    """A selection of entities. A filter gives a new query, and replaces an earlier filter of its kind.

    It sees only loaded chunks.
    """

    def __init__(self, world: World, selection: EntityFilter) -> None:
        self._world = world
        self._selection = selection

    def __repr__(self) -> str:
        return f"<EntityQuery {self.description}>"

    def __bool__(self) -> bool:
        """Whether any entity matches now."""
        return self.count() > 0

    @property
    def description(self) -> str:
        """The world and the filters, in words."""
        chosen = self._selection
        kind = "" if chosen.type_key is None else f"{short(chosen.type_key)} "
        name = "" if chosen.name is None else f' named "{chosen.name}"'
        bounds = "" if chosen.bounds is None else f" from {chosen.bounds[0]} to {chosen.bounds[1]}"
        return f"{kind}entities{name} in {chosen.world}{bounds}"

    def of_type(self, entity_type: str) -> "EntityQuery":
        """A query for the entities of one type, such as `"zombie"`."""
        return self._with(replace(self._selection, type_key=key(entity_type, "an entity type")))

    def named(self, name: str) -> "EntityQuery":
        """A query for the entities whose whole custom name, as plain text, or whose player name is `name`."""
        return self._with(replace(self._selection, name=text(name, "an entity's name")))

    def within(self, lowest: Position, highest: Position) -> "EntityQuery":
        """A query for the entities whose hitbox overlaps the blocks from `lowest` to `highest`, both included."""
        low, high = block_pos(lowest), block_pos(highest)
        if any(start > end for start, end in zip(low, high, strict=True)):
            raise InvalidArgumentError(f"bounds must run from lowest to highest on each axis, not {low} to {high}")
        return self._with(replace(self._selection, bounds=(low, high)))

    def count(self) -> int:
        """How many entities match now. This is cheaper than `snapshot`."""
        with suggesting((Registry.ENTITY_TYPE, self._selection.type_key)):
            return self._world._port().count_entities(self._selection)

    def snapshot(self) -> list[EntitySnapshot]:
        """The entities that match now, all read in one tick, in no fixed order."""
        with suggesting((Registry.ENTITY_TYPE, self._selection.type_key)):
            return self._world._port().entities(self._selection)

    def _with(self, selection: EntityFilter) -> "EntityQuery":
        narrowed = copy(self)
        narrowed._selection = selection
        return narrowed

    def _label(self) -> str:
        return self.description
