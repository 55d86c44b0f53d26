"""World templates, from a folder or a zip."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from lightkeeper.provision import archives
from lightkeeper.provision.files import files_under
from lightkeeper.provision.git_lfs import refuse_lfs_pointer, refuse_zipped_lfs_pointer
from lightkeeper.settings import WorldEntry
from lightkeeper.values.errors import ProvisionError

T = TypeVar("T")

# Bukkit refuses a second world with the same uid.dat, so a copy must not carry it.
_LEFT_OUT = {"uid.dat", "session.lock", ".DS_Store"}
_WORLD_PARTS = {"region", "entities", "poi", "data", "dimensions", "DIM-1", "DIM1"}
_REGION_FILE = re.compile(r"(DIM-?1/|dimensions/.+/)?region/r\.-?\d+\.-?\d+\.mca")
_TERRAIN = (".mca", ".mcr", ".mcworld", ".polar", ".schem", ".schematic", ".slime", ".zip")
_REGION_HEADER = 8192


def check(world: WorldEntry) -> str | None:
    """Refuse a template that could not be copied, without copying it. Return a warning if it would load as flat."""
    if world.path.is_dir():
        files = _world_in(files_under(world.path), world)
        for file in files.values():
            refuse_lfs_pointer(file)
        sizes = {name: file.stat().st_size for name, file in files.items()}
    elif world.path.is_file():
        with archives.open_zip(world.path) as archive:
            if not (entries := _world_in(archives.safe_members(archive), world)):
                raise ProvisionError(f"{world.path} holds no files. Zip the world's folder again.")
            for entry in entries.values():
                refuse_zipped_lfs_pointer(archive, entry)
        sizes = {name: entry.file_size for name, entry in entries.items()}
    else:
        raise ProvisionError(f"the world {world.name!r} is at {world.path}, which does not exist. Correct its path.")
    if not any(map(_REGION_FILE.fullmatch, sizes)) and (unread := [name for name in sizes if name.endswith(_TERRAIN)]):
        return f"no server loads {unread[0]} in {world.path} as a world. Put the world's .mca files in region/."
    for name, size in sizes.items():
        # The game leaves empty region files behind.
        if _REGION_FILE.fullmatch(name) and 0 < size < _REGION_HEADER:
            return f"{name} in {world.path} is too short for a region file, so its chunks are generated anew."
    return None


def copy(world: WorldEntry, target: Path) -> None:
    """Write the world's files into the folder `target`."""
    if world.path.is_dir():
        copy_files(_world_in(files_under(world.path), world), target)
    else:
        with archives.open_zip(world.path) as archive:
            archives.extract(archive, _world_in(archives.safe_members(archive), world), target)


def copy_files(files: Mapping[str, Path], target: Path) -> None:
    """Copy contents only, so that a read-only original gives a file that the server can write."""
    for name, file in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, target / name)


def _world_in(files: Mapping[str, T], world: WorldEntry) -> dict[str, T]:
    """The files of the one world among `files`, relative to that world's own folder."""
    names = [name for name in files if not name.startswith("__MACOSX/") and name.split("/")[-1] not in _LEFT_OUT]
    roots = sorted((name.removesuffix("level.dat") for name in names if name.split("/")[-1] == "level.dat"), key=len)
    tops = {name.split("/")[0] if "/" in name else "" for name in names}
    if roots:
        root = roots[0]
        if not all(other.startswith(root) for other in roots):
            raise ProvisionError(f"{world.path} holds several worlds ({', '.join(roots)}). Give each its own entry.")
    elif len(tops) == 1 and not tops & {"", *_WORLD_PARTS}:
        root = f"{tops.pop()}/"
    else:
        root = ""
    return {name.removeprefix(root): files[name] for name in names if name.startswith(root)}
