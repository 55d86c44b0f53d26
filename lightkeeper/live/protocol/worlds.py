"""Worlds, blocks and chunks."""

from collections.abc import Mapping
from typing import TypedDict

from ...values.geometry import BlockPos
from ...values.worlds import Environment, Weather, WorldType
from . import operation


class WorldInfo(TypedDict):
    world_type: str
    environment: str
    seed: int
    spawn: list[float]
    time: int
    weather: str


@operation("world.names")
def names() -> list[str]:
    """The loaded worlds, the main one first."""


@operation("world.create")
def create(*, world: str, world_type: WorldType, environment: Environment, seed: int, is_new: bool) -> str:
    """Make a world, or load a saved one, which keeps its time and spawn. The reply is the folder it is saved in."""


@operation("world.delete")
def delete(*, world: str) -> None:
    """Move its players to the main world, and unload it without saving. The test process removes the folder."""


@operation("world.read")
def read(*, world: str) -> WorldInfo:
    """The world's settings, time and weather."""


@operation("world.set_time")
def set_time(*, world: str, time: int) -> None:
    """Set the time of day, in ticks."""


@operation("world.set_weather")
def set_weather(*, world: str, weather: Weather) -> None:
    """Set the weather."""


@operation("block.read")
def read_block(*, world: str, pos: BlockPos) -> str:
    """The block's spec, with all its properties."""


@operation("block.set")
def set_block(*, world: str, pos: BlockPos, material: str, properties: Mapping[str, str]) -> None:
    """Set a block."""


@operation("chunk.load")
def load_chunk(*, world: str, x: int, z: int) -> None:
    """Load a chunk, and keep it loaded."""


@operation("chunk.unload")
def unload_chunk(*, world: str, x: int, z: int) -> None:
    """Save and unload a chunk. Refused while a player is near it."""


@operation("chunk.is_loaded")
def is_chunk_loaded(*, world: str, x: int, z: int) -> bool:
    """Whether a chunk is loaded."""
