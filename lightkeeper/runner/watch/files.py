"""Noticing that files have changed, by polling: it works on every system and file system, and needs no library."""

import os
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ...provision.files import stamp

Stamp: TypeAlias = list[int]
Lister: TypeAlias = Callable[[], Iterable[Path]]

_POLL_SECONDS = 0.1
_QUIET_SECONDS = 0.05
_REST_PER_SCAN = 4
"""In a large project, rest this many times as long as a scan takes."""
_EDITOR_FILES = ("~", ".swp", ".swx", "___jb_tmp___", "___jb_old___")


class Role(Enum):
    """What a file is to the watch. One file can have several."""

    PYTHON = auto()
    SERVER = auto()
    """The settings, and whatever goes into a server's folder."""
    BUILD = auto()
    """Any other file of a project that has a `build_command`."""


class Change(NamedTuple):
    file: Path
    role: Role


class WatchedFiles:
    """Groups of files, each with how they were when the watch last took note of them."""

    def __init__(self) -> None:
        self._groups: dict[tuple[Role, Hashable], tuple[Lister, dict[Path, Stamp]]] = {}
        self._scan_seconds = self._scanned_at = 0.0

    def add(self, role: Role, key: Hashable, lister: Lister) -> None:
        """Watch what `lister` gives, unless `key` is watched already. Call it before those files are read."""
        if (role, key) not in self._groups:
            self._groups[role, key] = lister, _stamps(lister)

    def forget(self, role: Role) -> None:
        self._groups = {key: group for key, group in self._groups.items() if key[0] is not role}

    def take_changes(self) -> set[Change]:
        """The files that were written, made or deleted since the last call."""
        began, changes = time.monotonic(), set[Change]()
        for key, (lister, before) in list(self._groups.items()):
            now = _stamps(lister)
            self._groups[key] = lister, now
            changes.update(Change(file, key[0]) for file in before.keys() | now if before.get(file) != now.get(file))
        self._scanned_at = time.monotonic()
        self._scan_seconds = self._scanned_at - began
        return changes

    def seconds_to_next_scan(self) -> float:
        rest = max(_POLL_SECONDS, _REST_PER_SCAN * self._scan_seconds)
        return max(0.0, self._scanned_at + rest - time.monotonic())

    def take_until_quiet(self) -> Iterator[Change]:
        """The changes until there is a pause, since an editor or a checkout writes in several steps."""
        time.sleep(_QUIET_SECONDS)
        while changes := self.take_changes():
            yield from changes
            time.sleep(_QUIET_SECONDS)


def stamp_of(file: Path) -> Stamp | None:
    try:
        return stamp(file)
    except OSError:
        return None


def walk(path: Path, skips: Callable[[Path], bool], suffix: str = "") -> Iterator[Path]:
    """`path` if it is a file, or else the files below it. A folder that is unreadable or that `skips` is left out."""
    if not path.is_dir():
        yield path
        return
    pending, linked = [path], set[Path]()
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                if not entry.is_dir():
                    name = entry.name
                    if name.endswith(suffix) and not name.endswith(_EDITOR_FILES) and not name.startswith((".#", "#")):
                        yield Path(entry.path)
                elif not skips(folder := Path(entry.path)):
                    if entry.is_symlink():
                        if (target := folder.resolve()) in linked or path.resolve().is_relative_to(target):
                            continue
                        linked.add(target)
                    pending.append(folder)


def _stamps(lister: Lister) -> dict[Path, Stamp]:
    return {file: found for file in lister() if (found := stamp_of(file))}
