"""Where a copied world must be from Minecraft 26.1 on, when chunks moved to `dimensions/<namespace>/<name>`.

A server converts a world that has a `level.dat` by itself. Without one, it would ignore the chunks and say nothing.
"""

from pathlib import Path

from lightkeeper.provision.bukkit.configure import read_options
from lightkeeper.provision.bukkit.layout import Layout
from lightkeeper.provision.files import delete, files_under
from lightkeeper.values.errors import InvalidArgumentError

_DIMENSIONS = "dimensions/minecraft"
_KEYS = {"normal": "overworld", "nether": "the_nether", "the_end": "the_end"}
_OLD_FOLDERS = {"normal": "", "nether": "DIM-1/", "the_end": "DIM1/"}
_CHUNK_FOLDERS = ("region/", "entities/", "poi/")
# It holds the world's UUID, and Paper refuses a second world with the same one.
_PAPER_METADATA = "data/paper/metadata.dat"


def place_world(layout: Layout, folder: Path, name: str, environment: str) -> Path:
    """Move the world at `folder / name` to where the server reads it, and return the folder that now holds it."""
    source = folder / name
    if not layout.has_dimension_folders or any((source / file).exists() for file in ("level.dat", "level.dat_old")):
        return source
    level: str = read_options(folder, "server.properties").get("level-name", "world")
    # Paper keeps every world inside the main one's folder. Spigot gives each a folder of its own.
    leaves_source = layout.flavour == "paper" and name != level
    if leaves_source:
        key = {f"{level}_nether": "the_nether", f"{level}_the_end": "the_end"}.get(name, name.lower())
        target = folder / level / _DIMENSIONS / key
        if key == _KEYS["normal"] or target.exists():
            raise InvalidArgumentError(f"Paper has a world with the key minecraft:{key} already. Choose another name.")
    else:
        target = source / _DIMENSIONS / _KEYS[environment]

    files = files_under(source)
    dimension = _dimension_folder(files, environment)
    # The dimension's own files go last, so that they replace those of another at the top.
    for path in sorted(files, key=lambda path: path.startswith(dimension)):
        inner = path.removeprefix(dimension)
        if inner.startswith(_CHUNK_FOLDERS):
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


def _dimension_folder(files: dict[str, Path], environment: str) -> str:
    """Where the chunks are: in a whole save of either age, or else at the top, as in a dimension's own folder."""
    candidates = (f"{_DIMENSIONS}/{_KEYS[environment]}/", _OLD_FOLDERS[environment])
    return next((each for each in candidates if any(path.startswith(f"{each}region/") for path in files)), "")
