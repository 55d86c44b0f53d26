"""World templates, from a folder or a zip."""

import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from lightkeeper.provision import archives
from lightkeeper.provision.files import files_under
from lightkeeper.settings import WorldEntry
from lightkeeper.values.errors import ProvisionError

T = TypeVar("T")

# Bukkit refuses a second world with the same uid.dat, so a copy must not carry it.
_LEFT_OUT = {"uid.dat", "session.lock", ".DS_Store"}
_WORLD_PARTS = {"region", "entities", "poi", "data", "dimensions", "DIM-1", "DIM1"}


def check(world: WorldEntry) -> None:
    """Refuse a template that could not be copied, without copying it."""
    if world.path.is_dir():
        _world_in(files_under(world.path), world)
    elif world.path.is_file():
        with archives.open_zip(world.path) as archive:
            if not _world_in(archives.safe_members(archive), world):
                raise ProvisionError(f"{world.path} holds no files. Zip the world's folder again.")
    else:
        raise ProvisionError(f"the world {world.name!r} is at {world.path}, which does not exist. Correct its path.")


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
