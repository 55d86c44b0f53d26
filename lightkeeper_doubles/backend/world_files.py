"""A fake world's saved blocks, as a file in its folder, so that a backup and its restoring work as on a server."""

import json
from pathlib import Path

from lightkeeper.values.blocks import BlockStateSnapshot
from lightkeeper.values.geometry import BlockPos

_FILE = "blocks.json"


def save(folder: Path, blocks: dict[BlockPos, BlockStateSnapshot]) -> None:
    """Write the blocks that differ from the flat world's. A world that has never had any gets no folder."""
    if blocks or folder.is_dir():
        folder.mkdir(exist_ok=True)
        rows = [[*position, block.block_data] for position, block in blocks.items()]
        (folder / _FILE).write_text(json.dumps(rows), encoding="utf-8")


def load(folder: Path) -> dict[BlockPos, BlockStateSnapshot]:
    """Read what `save` wrote, if it wrote anything."""
    rows = json.loads((folder / _FILE).read_text(encoding="utf-8")) if (folder / _FILE).is_file() else []
    return {BlockPos(x, y, z): BlockStateSnapshot(block) for x, y, z, block in rows}


def delete(folder: Path) -> None:
    """Forget a world's saved blocks."""
    (folder / _FILE).unlink(missing_ok=True)
