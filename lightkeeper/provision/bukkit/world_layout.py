"""Where a copied world must be. From Minecraft 26.1 on, chunks are in `dimensions/<namespace>/<name>`.

A server converts a world that has a `level.dat` by itself. Without one, it would ignore the chunks and say nothing.
"""

from pathlib import Path

from lightkeeper.provision.bukkit.configure import read_options
from lightkeeper.provision.bukkit.layout import Layout
from lightkeeper.provision.dimensions import CHUNK_FOLDERS, DIMENSIONS, KEYS, move_old_chunks, own_folder
from lightkeeper.provision.files import delete, files_under
from lightkeeper.values.errors import InvalidArgumentError

# It holds the world's UUID, and Paper refuses a second world with the same one.
_PAPER_METADATA = "data/paper/metadata.dat"


def place_world(layout: Layout, folder: Path, name: str, environment: str) -> Path:
    """Move the world at `folder / name` to where the server reads it, and return the folder that now holds it."""
    source = folder / name
    if not layout.has_dimension_folders or any((source / file).exists() for file in ("level.dat", "level.dat_old")):
        move_old_chunks(source, environment, to_top=layout.flavour == "glowstone")
        return source
    level: str = read_options(folder, "server.properties").get("level-name", "world")
    # Paper keeps every world inside the main one's folder. Spigot gives each a folder of its own.
    leaves_source = layout.flavour == "paper" and name != level
    if leaves_source:
        key = {f"{level}_nether": "the_nether", f"{level}_the_end": "the_end"}.get(name, name.lower())
        target = folder / level / DIMENSIONS / key
        if key == KEYS["normal"] or target.exists():
            raise InvalidArgumentError(f"Paper has a world with the key minecraft:{key} already. Choose another name.")
    else:
        target = source / DIMENSIONS / KEYS[environment]

    files = files_under(source)
    dimension = own_folder(files, environment) or ""  # A dimension's own folder has its chunks at the top.
    # The dimension's own files go last, so that they replace those of another at the top.
    for path in sorted(files, key=lambda path: path.startswith(dimension)):
        inner = path.removeprefix(dimension)
        if inner.startswith(CHUNK_FOLDERS):
            moves = path.startswith(dimension)
        else:
            moves = leaves_source and inner != _PAPER_METADATA
        if moves:
            (target / inner).parent.mkdir(parents=True, exist_ok=True)
            files[path].replace(target / inner)
    if not leaves_source:
        return source
    delete(source)
    return target
