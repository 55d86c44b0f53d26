"""Where a saved world keeps each dimension's chunks, and moving them to where another server reads them."""

from collections.abc import Collection
from pathlib import Path

from lightkeeper.provision.files import delete

DIMENSIONS = "dimensions/minecraft"
KEYS = {"normal": "overworld", "nether": "the_nether", "the_end": "the_end"}
OLD_FOLDERS = {"normal": "", "nether": "DIM-1/", "the_end": "DIM1/"}
CHUNK_FOLDERS = ("region/", "entities/", "poi/")


def own_folder(files: Collection[str], environment: str) -> str | None:
    """The folder in which a whole save, of either age, has chunks of that environment."""
    candidates = (f"{DIMENSIONS}/{KEYS[environment]}/", OLD_FOLDERS[environment])
    return next((each for each in candidates if any(path.startswith(f"{each}region/") for path in files)), None)


def move_old_chunks(world: Path, environment: str, *, to_top: bool) -> None:
    """Move a nether's or end's chunks from `DIM-1` or `DIM1` to the top, in place of any there, or the other way."""
    own = world / OLD_FOLDERS[environment]
    source, target = (own, world) if to_top else (world, own)
    if own == world or not any(source.glob("region/*")) or (not to_top and any(own.glob("region/*"))):
        return
    target.mkdir(exist_ok=True)
    for name in CHUNK_FOLDERS:
        delete(target / name)
        if (source / name).exists():
            (source / name).rename(target / name)
