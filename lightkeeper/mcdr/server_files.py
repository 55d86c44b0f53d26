"""Undoes what MCDReforged plugins change in the server's folder, which later tests share."""

import os
import shutil
import threading
from collections.abc import Callable
from pathlib import Path


class ServerFileChanges:
    """Keeps a copy of each path before its first change."""

    def __init__(self, server_folder: Path, copies: Path, is_kept: Callable[[Path], bool]) -> None:
        """`is_kept` gets a path relative to the server's folder, and says whether to let its change stand."""
        self._root = server_folder.resolve()
        self._copies = copies
        self._is_kept = is_kept
        self._originals: dict[Path, Path | None] = {}
        self._lock = threading.RLock()

    def before_change(self, target: object) -> None:
        """Note a path that is about to be written, made, moved or deleted. Anything but a path is ignored."""
        if not isinstance(target, str | bytes | os.PathLike):
            return
        path = Path(os.fsdecode(target)).resolve()
        if self._root not in path.parents or self._is_kept(path.relative_to(self._root)):
            return
        with self._lock:
            if not any(each in self._originals for each in (path, *path.parents)):
                copy = self._originals[path] = self._copies / str(len(self._originals)) if path.exists() else None
                if copy:
                    self._copies.mkdir(exist_ok=True)
                    _copy(path, copy)

    def undo(self) -> None:
        """Put every path back as it was, the last change first."""
        while self._originals:
            path, copy = self._originals.popitem()
            if copy and copy.is_file() and path.is_file():
                shutil.copyfile(copy, path)  # In place, because the server may have it open.
                copy.unlink()
                continue
            remove(path)
            if copy:
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(copy, path)


def remove(path: Path) -> None:
    """Delete a file, a link or a folder, if it is there."""
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy2(source, target)
