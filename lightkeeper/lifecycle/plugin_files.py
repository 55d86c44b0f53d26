"""Keeps what a Python plugin saves in one test from reaching the next."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory


def remember(folder: Path) -> Callable[[], None]:
    """The function that puts `folder` back as it is now. An overlay or `setUpClass` may have filled it."""
    if not folder.exists():
        return partial(_delete, folder)
    copy = TemporaryDirectory(prefix="lightkeeper-")
    shutil.copytree(folder, copy.name, symlinks=True, dirs_exist_ok=True)

    def restore() -> None:
        with copy:
            _delete(folder)
            if folder.parent.exists():
                shutil.copytree(copy.name, folder, symlinks=True)

    return restore


def _delete(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
