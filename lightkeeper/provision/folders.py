"""Work folders. Each is marked as ours, and only a marked folder is ever deleted."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.files import delete, disk_errors
from lightkeeper.provision.progress import announce
from lightkeeper.settings import Settings
from lightkeeper.values.errors import InvalidArgumentError, ProvisionError

_MARKER = ".lightkeeper-server"
_KEPT = 10


def make_parent(folder: Path, settings: Settings) -> None:
    """Create a folder for our output. The default place is also hidden from git."""
    folder.mkdir(parents=True, exist_ok=True)
    ours = settings.root / ".lightkeeper"
    if folder.is_relative_to(ours) and not (ours / ".gitignore").exists():
        (ours / ".gitignore").write_text("*\n")


def parent(settings: Settings) -> Path:
    """The folder that holds the work folders."""
    # Paper and Spigot refuse to run under such a path, and Java cannot read a jar's resources there.
    if set("+!") & set(str(settings.work_directory)):
        return Cache(settings).root / "work" / key_of(settings.work_directory)
    return settings.work_directory


def create(settings: Settings) -> Path:
    make_parent(parent(settings), settings)
    _delete_oldest(settings)
    folder = Path(tempfile.mkdtemp(prefix=f"{settings.server}-", dir=parent(settings)))
    (folder / _MARKER).write_text(str(os.getpid()))
    return folder


def remove(folder: Path) -> None:
    """Delete a work folder, if it is still there. Links in it are removed, not followed."""
    if not folder.exists():
        return
    if not _is_ours(folder):
        raise InvalidArgumentError(f"{folder} is not a work folder that LightKeeper made, so it was not deleted.")
    with disk_errors(f"delete {folder}"):
        # The marker goes last, so that a later cleanup can finish what a kill interrupts.
        for child in folder.iterdir():
            if child.name != _MARKER:
                delete(child)
        delete(folder)


def discard(folder: Path) -> None:
    """As `remove`, but a folder that cannot be deleted is only reported, since the tests' results still stand."""
    try:
        remove(folder)
    except ProvisionError as error:
        announce(f"{error} `lightkeeper cleanup` deletes it later.")


def existing(settings: Settings) -> list[Path]:
    return sorted(filter(_is_ours, parent(settings).glob("*")))


def is_in_use(folder: Path) -> bool:
    """Whether the process that made the folder is still running."""
    import psutil

    marker = folder / _MARKER
    try:
        # A process that began after the marker was written has only inherited the number.
        return psutil.Process(int(marker.read_text())).create_time() <= marker.stat().st_mtime + 2
    except (ValueError, psutil.Error):
        return False


def _delete_oldest(settings: Settings) -> None:
    """Keep the newest few of the folders that failed runs have left."""
    with suppress(OSError):  # Another run may be deleting them too.
        for folder in sorted(existing(settings), key=lambda each: (each / _MARKER).stat().st_mtime)[:-_KEPT]:
            if not is_in_use(folder):
                discard(folder)


def _is_ours(folder: Path) -> bool:
    return not folder.is_symlink() and (folder / _MARKER).is_file()
