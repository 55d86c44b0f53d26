"""The user's cache: folders that are built once under a lock, sealed, and checked on every use."""

import hashlib
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeAlias, get_args

import platformdirs

from lightkeeper.provision.files import digest, disk_errors, replace_text, retry_while_in_use, stamp
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

Section: TypeAlias = Literal["downloads", "jdks", "spigot", "servers", "agents", "plugins", "aot", "digests"]

_SEAL = ".lightkeeper-seal.json"
_ENTRY = re.compile(r"[0-9a-f]{32}")
_DRAFT = re.compile(r"[0-9a-f]{32}\.lightkeeper-draft")
_SCRATCH_PREFIX = "lightkeeper-scratch-"
_DAY = 86400
_WORTH_REMEMBERING = 8 << 20


def key_of(*parts: object) -> str:
    """A name for whatever `parts` determine. Paths count as their text."""
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Pruned:
    folder: Path
    size: int
    idle_days: int


class Cache:
    """Entries live at `<root>/<section>/<key>`.

    With `rebuild`, all but downloads and JDKs are made anew, once. With `read_only`, `find` leaves no trace.
    """

    def __init__(self, settings: Settings, *, rebuild: bool = False, read_only: bool = False) -> None:
        self.root = settings.cache_directory or platformdirs.user_cache_path("lightkeeper", appauthor=False)
        self.built: set[Path] = set()
        self._rebuild = rebuild
        self._read_only = read_only

    def require_usable_by_java(self) -> None:
        """Java splits a class path at one of these, and a jar's URL at the other."""
        for mark in os.pathsep, "!/":
            if mark in f"{self.root.absolute().as_posix()}/":
                raise ProvisionError(
                    f"Java cannot load jars from the cache in {self.root}, because of the {mark[0]!r} in that path. "
                    "Choose another folder with the setting cache_directory."
                )

    def find(self, section: Section, key: str) -> Path | None:
        """The entry, if it is there and every file in it is as it was sealed. This counts as a use."""
        folder = self.root / section / key
        if self._rebuild and section not in ("downloads", "jdks") and folder not in self.built:
            return None
        try:
            sealed = json.loads((folder / _SEAL).read_bytes())
            current = {name: _record(folder / name, known) for name, known in sealed.items()}
            if any(current[name][0] != known[0] for name, known in sealed.items()):
                return None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return None
        if not self._read_only:
            with suppress(OSError):  # A cache that we may not write is still good to use.
                os.utime(folder)
                if current != sealed:
                    replace_text(folder / _SEAL, json.dumps(current))
        return folder

    def entry(self, section: Section, key: str, build: Callable[[Path], object]) -> Path:
        """The entry, first calling `build` to fill an empty folder if no process has yet.

        `build` must not ask for another entry of the same section, since the two may share a lock.
        """
        if folder := self.find(section, key):
            return folder
        folder = self.root / section / key
        with disk_errors(f"write to the cache in {self.root}"), self.lock(section, key):
            if not self.find(section, key):
                draft = _draft_of(folder)
                shutil.rmtree(draft, ignore_errors=True)
                draft.mkdir(parents=True)
                try:
                    build(draft)
                    _seal(draft)
                    if folder.exists():
                        # A rename fails whole if a server has one of the files open, and so leaves the entry usable.
                        with self.scratch() as trash:
                            retry_while_in_use(lambda: folder.rename(trash / key))
                    retry_while_in_use(lambda: draft.rename(folder))
                finally:
                    shutil.rmtree(draft, ignore_errors=True)
                self.built.add(folder)
        return folder

    def lock(self, purpose: str, key: str, *, wait: bool = True) -> AbstractContextManager[object]:
        """A lock between processes, which the system frees if its holder dies. Without `wait`, TimeoutError."""
        from filelock import FileLock

        # A lock file cannot safely be deleted, so keys share a bounded number of them.
        return FileLock(self.root / "locks" / f"{purpose}-{key[:2]}", timeout=-1 if wait else 0, thread_local=False)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A temporary folder on the cache's disk, so that a file moves from it into an entry by a rename."""
        with disk_errors(f"write to the cache in {self.root}"):
            self.root.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(
                prefix=_SCRATCH_PREFIX, dir=self.root, ignore_cleanup_errors=True
            ) as folder:
                yield Path(folder)

    def sha256(self, file: Path) -> str:
        """The hash of a user's file. That of a large one is remembered until the file changes."""
        if file.stat().st_size < _WORTH_REMEMBERING:
            return digest(file)
        key = key_of(file, stamp(file))
        return (
            self.entry("digests", key, lambda draft: (draft / "sha256").write_text(digest(file))) / "sha256"
        ).read_text()

    def prune(self, days: int, *, delete: bool) -> list[Pruned]:
        """List, and with `delete` remove, the entries unused for `days` and what killed processes left."""
        pruned = [_describe(folder) for folder in self.root.glob(f"{_SCRATCH_PREFIX}*") if _idle_days(folder) >= 1]
        for scratch in pruned if delete else ():
            shutil.rmtree(scratch.folder)
        for section in get_args(Section):
            for folder in sorted((self.root / section).glob("*")):
                if not _is_prunable(folder, days):
                    continue
                # An entry is locked while it is being built, and may have gone since we looked.
                with suppress(TimeoutError, FileNotFoundError), self.lock(section, folder.name, wait=False):
                    pruned.append(_describe(folder))
                    if delete:
                        _remove(folder)
        return pruned


def _draft_of(folder: Path) -> Path:
    return folder.with_suffix(".lightkeeper-draft")


def _seal(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    records = {path.relative_to(folder).as_posix(): _record(path) for path in files}
    (folder / _SEAL).write_text(json.dumps(records))


def _record(file: Path, known: list[object] | None = None) -> list[object]:
    """A file's hash and stamp. Restoring a CI cache changes every stamp and no file, so then the hash decides."""
    now = stamp(file)
    return known if known and known[1] == now else [digest(file), now]


def _is_prunable(folder: Path, days: int) -> bool:
    if folder.is_symlink():
        return False
    if _ENTRY.fullmatch(folder.name):
        return (folder / _SEAL).is_file() and _idle_days(folder) >= days
    return _DRAFT.fullmatch(folder.name) is not None


def _idle_days(folder: Path) -> int:
    return max(0, int((time.time() - folder.stat().st_mtime) // _DAY))


def _describe(folder: Path) -> Pruned:
    return Pruned(folder, sum(path.lstat().st_size for path in folder.rglob("*")), _idle_days(folder))


def _remove(folder: Path) -> None:
    # As a draft, a folder that is left half deleted is still known to be ours.
    draft = _draft_of(folder)
    if folder != draft:
        shutil.rmtree(draft, ignore_errors=True)
        folder.rename(draft)
    shutil.rmtree(draft)
