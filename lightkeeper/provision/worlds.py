"""World templates, from a folder or a zip."""

import json
import re
import shutil
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from lightkeeper.provision import archives, dimensions
from lightkeeper.provision.files import files_under
from lightkeeper.provision.git_lfs import refuse_lfs_pointer, refuse_zipped_lfs_pointer
from lightkeeper.settings import WorldEntry
from lightkeeper.values.errors import ProvisionError

T = TypeVar("T")

# Bukkit refuses a second world with the same uid.dat, so a copy must not carry it.
_LEFT_OUT = {"uid.dat", "session.lock", ".DS_Store"}
_WORLD_PARTS = {"region", "entities", "poi", "data", "dimensions", "DIM-1", "DIM1"}
_REGION_FILE = re.compile(r"(DIM-?1/|dimensions/.+/)?region/r\.-?\d+\.-?\d+\.mca")
_NESTED_REGION_FILE = re.compile(rf"((?:[^/]+/)*?){_REGION_FILE.pattern}")
_SUFFIXES = {"normal": "", "nether": "_nether", "the_end": "_the_end"}
_TERRAIN = (".mca", ".mcr", ".mcworld", ".polar", ".schem", ".schematic", ".slime", ".zip")
_REGION_HEADER = 8192


def check(world: WorldEntry) -> str | None:
    """Refuse a template that could not be copied, without copying it. Return a warning if it would load as flat."""
    sizes = _sizes(world)
    held = _environments(sizes)
    if held and not {"normal", world.environment} & set(held) and (world.environment != "normal" or len(held) > 1):
        return f'{world.path} has no chunks of the environment "{world.environment}". Write environment = "{held[0]}".'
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


def with_environment(world: WorldEntry) -> WorldEntry:
    """The entry as a nether or an end, if its files have the chunks of only that, as Bukkit's folders for them do."""
    held = _environments(_sizes(world)) if world.environment == "normal" else []
    return replace(world, environment=held[0]) if len(held) == 1 else world


def _environments(files: Collection[str]) -> list[Any]:
    return [environment for environment in dimensions.KEYS if dimensions.own_folder(files, environment) is not None]


def _sizes(world: WorldEntry) -> dict[str, int]:
    """The size of each of the world's files. Refuses a template that could not be copied."""
    if world.path.is_dir():
        files = _world_in(files_under(world.path), world)
        for file in files.values():
            refuse_lfs_pointer(file)
        return {name: file.stat().st_size for name, file in files.items()}
    if not world.path.is_file():
        raise ProvisionError(f"the world {world.name!r} is at {world.path}, which does not exist. Correct its path.")
    with archives.open_zip(world.path) as archive:
        if not (entries := _world_in(archives.safe_members(archive), world)):
            raise ProvisionError(f"{world.path} holds no files. Zip the world's folder again.")
        for entry in entries.values():
            refuse_zipped_lfs_pointer(archive, entry)
    return {name: entry.file_size for name, entry in entries.items()}


def _world_in(files: Mapping[str, T], world: WorldEntry) -> dict[str, T]:
    """The files of the entry's world among `files`, relative to that world's own folder."""
    names = [name for name in files if not name.startswith("__MACOSX/") and name.split("/")[-1] not in _LEFT_OUT]
    roots = _roots(names)
    root = f"{world.folder}/" if world.folder else _chosen_root(roots, world)
    if world.folder and not any(name.startswith(root) for name in names):
        raise ProvisionError(f"{world.path} has no folder {world.folder!r}.{_entries_for(roots, world)}")
    return {name.removeprefix(root): files[name] for name in names if name.startswith(root)}


def _roots(names: Collection[str]) -> list[str]:
    """The folders that hold a world, each with its last slash. A world inside another is part of that one."""
    roots = {name.removesuffix("level.dat") for name in names if name.split("/")[-1] == "level.dat"}
    roots = roots or {found[1] for name in names if (found := _NESTED_REGION_FILE.fullmatch(name))}
    if not roots:
        tops = {name.split("/")[0] if "/" in name else "" for name in names}
        return [f"{tops.pop()}/" if len(tops) == 1 and not tops & {"", *_WORLD_PARTS} else ""]
    return sorted(root for root in roots if not any(root.startswith(other) for other in roots - {root}))


def _chosen_root(roots: list[str], world: WorldEntry) -> str:
    """The only world, the one with the entry's name, or of a world and its nether and end, the entry's environment."""
    named = [root for root in roots if PurePosixPath(root).name.lower() == world.name.lower()]
    if len(roots) == 1 or len(named) == 1:
        return (named or roots)[0]
    family = {environment: f"{roots[0].removesuffix('/')}{suffix}/" for environment, suffix in _SUFFIXES.items()}
    if set(roots) <= set(family.values()) and family[world.environment] in roots:
        return family[world.environment]
    raise ProvisionError(f"{world.path} holds several worlds.{_entries_for(roots, world)}")


def _entries_for(roots: list[str], world: WorldEntry) -> str:
    if roots == [""]:
        return f" Remove `folder` from the world {world.name!r}."
    lines = "".join(f"\n  folder = {json.dumps(root.removesuffix('/'), ensure_ascii=False)}" for root in roots)
    return f" In the entry of the world {world.name!r}, write one of:{lines}"
