"""Recognising the text that a checkout without Git LFS leaves in place of a large file."""

import zipfile
from pathlib import Path

from lightkeeper.values.errors import ProvisionError

_FIRST_LINE = b"version https://git-lfs"
_LARGEST_POINTER = 1024


def refuse_lfs_pointer(file: Path) -> None:
    if file.stat().st_size < _LARGEST_POINTER:
        _refuse(str(file), file.read_bytes())


def refuse_zipped_lfs_pointer(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> None:
    if entry.file_size < _LARGEST_POINTER:
        _refuse(f"{entry.filename} in {archive.filename}", archive.read(entry))


def _refuse(name: str, content: bytes) -> None:
    if content.startswith(_FIRST_LINE):
        raise ProvisionError(
            f"{name} is a Git LFS pointer, not the file that it stands for. Run `git lfs pull`, "
            "or in GitHub Actions check out with `lfs: true`."
        )
