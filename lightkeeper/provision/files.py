"""Reading and writing files so that a failure is clear and leaves nothing half done."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lightkeeper.values.errors import ProvisionError

MAX_FILES = 50_000
_FILE_NAME = re.compile(r'(?!\.+$)[^/\\:*?"<>|\x00-\x1f]{1,200}')


@contextmanager
def disk_errors(doing: str) -> Iterator[None]:
    """Report an OSError, such as a full disk, as a ProvisionError. `doing` completes "could not ..."."""
    try:
        yield
    except OSError as error:
        raise ProvisionError(f"could not {doing}: {error}. Check the free space and the permissions.") from error


def is_file_name(name: str) -> bool:
    """Whether `name`, joined to a folder, stays directly inside it on every system."""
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
        draft.replace(file)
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
