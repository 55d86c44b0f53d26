"""Keeps what a Python plugin saves in one test from reaching the next."""

import gc
import os
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from ..values.errors import LightkeeperError


def remember(folder: Path) -> Callable[[], None]:
    """The function that puts `folder` back as it is now. An overlay or `setUpClass` may have filled it."""
    if not os.access(folder, os.F_OK):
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
    if not os.access(folder, os.F_OK):
        return
    try:
        shutil.rmtree(folder)
    except PermissionError:
        # Windows does not delete an open file, and a plugin that crashed has closed none of its own.
        from ..plugin.storage import close_storages_in

        close_storages_in(folder)
        gc.collect()
        try:
            shutil.rmtree(folder)
        except PermissionError as error:
            raise LightkeeperError(
                f"a plugin's data folder could not be put back after the test: {error}. "
                "If the plugin has that file open, close it in on_unload, and keep it in no global variable."
            ) from error
