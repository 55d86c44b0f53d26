"""Reading and writing files so that a failure is clear and leaves nothing half done."""

import hashlib
import os
import re
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from lightkeeper.values.errors import ProvisionError
from lightkeeper.values.file_names import NOT_RESERVED

MAX_FILES = 50_000
_FILE_NAME = re.compile(NOT_RESERVED + r'(?!\.+$)[^/\\:*?"<>|\x00-\x1f]{1,200}')
# Windows refuses to delete, rename or replace a file that is open, as in a virus scanner or an exiting process.
_IN_USE_SECONDS = 2.0 if sys.platform == "win32" else 0.0

T = TypeVar("T")


@contextmanager
def disk_errors(doing: str) -> Iterator[None]:
    """Report an OSError, such as a full disk, as a ProvisionError. `doing` completes "could not ..."."""
    try:
        yield
    except OSError as error:
        advice = "Check the free space and the permissions."
        if _IN_USE_SECONDS and isinstance(error, PermissionError):
            advice = "Close any program that has it open, and check the permissions."
        raise ProvisionError(f"could not {doing}: {error}. {advice}") from error


def retry_while_in_use(action: Callable[[], T]) -> T:
    """Call `action`. On Windows, a PermissionError makes it try again for a short while."""
    deadline = time.monotonic() + _IN_USE_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(0.05)


def delete(path: Path) -> None:
    """Delete a file or a whole folder, even if it is read-only. Links are removed, not followed."""

    def attempt() -> None:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)

    try:
        attempt()
    except PermissionError:
        _make_writable(path)
        retry_while_in_use(attempt)


def _make_writable(path: Path) -> None:
    if not path.is_symlink():
        with suppress(OSError):  # Deleting it then reports what is wrong.
            path.chmod(path.stat().st_mode | stat.S_IRWXU)
            for child in path.iterdir() if path.is_dir() else ():
                _make_writable(child)


def is_file_name(name: str) -> bool:
    """Whether `name`, joined to a folder, names a file directly inside it."""
    return _FILE_NAME.fullmatch(name) is not None


def digest(file: Path, algorithm: str = "sha256") -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm).hexdigest()


def stamp(file: Path) -> list[int]:
    """Numbers that change whenever the file is written."""
    status = file.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def replace_text(file: Path, text: str) -> None:
    """Write `file` so that a reader sees either the old text or the new, whenever this process dies."""
    draft = file.with_name(f".{file.name}.{os.urandom(4).hex()}")
    try:
        draft.write_text(text, encoding="utf-8", newline="\n")
        retry_while_in_use(lambda: draft.replace(file))
    finally:
        draft.unlink(missing_ok=True)


def files_under(folder: Path) -> dict[str, Path]:
    """Every file in a user's folder, by its relative path, in a stable order."""
    found = {}
    pending = [folder]
    while pending:
        for path in pending.pop().iterdir():
            if not path.is_dir():
                found[path.relative_to(folder).as_posix()] = path
            elif path.is_symlink():
                raise ProvisionError(f"{path} is a link to a folder, which is not followed. Put a copy in its place.")
            elif path.name != ".git":
                pending.append(path)
        if len(found) > MAX_FILES:
            raise ProvisionError(f"{folder} holds more than {MAX_FILES:,} files, the limit. Is it the right folder?")
    return dict(sorted(found.items()))
