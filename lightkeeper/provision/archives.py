"""Opening and unpacking archives that others made, within limits."""

import io
import shutil
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from lightkeeper.provision.files import MAX_FILES
from lightkeeper.provision.git_lfs import refuse_lfs_pointer
from lightkeeper.values.errors import ProvisionError

MAX_UNPACKED_BYTES = 4 << 30
_MAX_INDEX_BYTES = 12 << 20


class _BoundedReader(io.BufferedReader):
    """zipfile reads an archive's index in one call. Refusing that call spares parsing millions of entries."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > _MAX_INDEX_BYTES:
            raise ProvisionError(f"{self.name} has too many entries. The limit is {MAX_FILES:,}.")
        return super().read(size)


@contextmanager
def open_zip(file: Path) -> Iterator[zipfile.ZipFile]:
    """Open a zip or jar. Damage found at any point in the block is a ProvisionError."""
    try:
        with _BoundedReader(io.FileIO(file)) as stream, zipfile.ZipFile(stream) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        refuse_lfs_pointer(file)
        raise ProvisionError(f"{file} is not a readable zip or jar ({error}). Build or copy it again.") from error


def safe_members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The archive's files by relative path. One that escapes, or an archive past the limits, is refused."""
    entries = archive.infolist()
    _check_totals(archive.filename, len(entries), sum(entry.file_size for entry in entries))
    members = {}
    for entry in entries:
        name = entry.filename.replace("\\", "/")  # Windows PowerShell writes backslashes.
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or ".." in parts or ":" in name or stat.S_ISLNK(entry.external_attr >> 16):
            raise ProvisionError(f"{archive.filename} has an entry that leads out of its folder: {entry.filename!r}.")
        if entry.flag_bits & 1:
            raise ProvisionError(f"{archive.filename} is encrypted. Zip it again without a password.")
        if parts and not name.endswith("/"):
            members["/".join(parts)] = entry
    return members


def extract(archive: zipfile.ZipFile, members: Mapping[str, zipfile.ZipInfo], folder: Path) -> None:
    """Write each of `members`, which came from `safe_members`, under its key."""
    for name, entry in members.items():
        target = folder / name
        target.parent.mkdir(parents=True, exist_ok=True)
        with archive.open(entry) as source, target.open("wb") as stream:
            shutil.copyfileobj(source, stream)


def unpack(file: Path, folder: Path) -> None:
    """Unpack a whole .zip or .tar.gz."""
    if file.suffix == ".zip":
        with open_zip(file) as archive:
            extract(archive, safe_members(archive), folder)
        return
    try:
        _unpack_tar(file, folder.resolve())
    except (tarfile.TarError, zlib.error, EOFError) as error:
        raise ProvisionError(f"{file.name} is not a readable archive ({error}).") from error


def _unpack_tar(file: Path, folder: Path) -> None:
    # tarfile's own safety filter is missing before Python 3.11.4, and Debian 12 ships 3.11.2.
    with tarfile.open(file) as tar:
        size = 0
        for count, member in enumerate(tar, 1):
            size += member.size
            _check_totals(file.name, count, size)
            target = (folder / member.name).resolve()
            linked = (target.parent / member.linkname).resolve() if member.issym() else target
            if not (target.is_relative_to(folder) and linked.is_relative_to(folder)):
                raise ProvisionError(f"{file.name} has an entry that leads out of its folder: {member.name!r}.")
            target.parent.mkdir(parents=True, exist_ok=True)
            if member.issym():
                target.symlink_to(member.linkname)
            elif source := tar.extractfile(member):
                with target.open("wb") as stream:
                    shutil.copyfileobj(source, stream)
                target.chmod(0o755 if member.mode & stat.S_IXUSR else 0o644)


def _check_totals(name: object, count: int, size: int) -> None:
    if count > MAX_FILES:
        raise ProvisionError(f"{name} has too many entries. The limit is {MAX_FILES:,}.")
    if size > MAX_UNPACKED_BYTES:
        raise ProvisionError(f"{name} is too large when unpacked. The limit is {MAX_UNPACKED_BYTES >> 30} GiB.")
