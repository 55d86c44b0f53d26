"""Files that a server is slow to make in each new work folder, kept in the cache between them."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.provision import worlds
from lightkeeper.provision.cache import Cache
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

# The server renames each of these into place once it is whole, and names it after its contents or its version.
_PATTERNS = (
    # Up to 1.21.11, Paper remaps its own jar for plugins that use Spigot's names.
    "plugins/.paper-remapped/remap-classpath/*.jar",
    "plugins/.paper-remapped/mappings/reversed/*.tiny",
    # What plugins list under `libraries`.
    "libraries/**/*.jar",
    "libraries/**/*.pom",
)


@dataclass(frozen=True)
class GeneratedFiles:
    """The server makes anew what is missing, so a cache that cannot be read or written only costs time."""

    settings: Settings
    key: str

    def restore(self, folder: Path) -> None:
        """Copy what was saved into a new work folder."""
        with suppress(FileNotFoundError):  # Another run has just replaced the entry.
            worlds.copy_files(self._saved(), folder)

    def save(self, folder: Path) -> None:
        """Keep the files of a stopped server's folder, if any of them is new."""
        with suppress(OSError, ProvisionError):
            saved, made = self._saved(), _find(folder)
            if made.keys() - saved.keys():
                cache = Cache(self.settings, rebuild=True)
                cache.entry("servers", self.key, lambda draft: worlds.copy_files(saved | made, draft))

    def _saved(self) -> dict[str, Path]:
        entry = Cache(self.settings).find("servers", self.key)
        return _find(entry) if entry else {}


def _find(folder: Path) -> dict[str, Path]:
    return {file.relative_to(folder).as_posix(): file for pattern in _PATTERNS for file in folder.glob(pattern)}
