"""Player data through a server's life: boot, work, reboot."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Self

from lightkeeper.plugin.player_data import PlayerData, Section
from lightkeeper.plugin.storage import MemoryStorage, SqliteStorage, Storage
from lightkeeper.values.errors import LightkeeperError

from .ending import at_test_end

OpenStorage = Callable[[Path], Storage]


class Storages:
    """The real storages, each as a function that opens it in a folder."""

    @staticmethod
    def memory() -> OpenStorage:
        """Return an opener of in-memory storage, which a reboot empties."""
        return lambda folder: MemoryStorage()

    @staticmethod
    def sqlite(name: str = "players") -> OpenStorage:
        """Return an opener of SQLite storage in the file `name`.db."""
        return lambda folder: SqliteStorage(folder / f"{name}.db")


class PlayerDataWorld:
    """Start with `with_storage`. Once booted, it is closed at the end of a `with` block or else of the test."""

    def __init__(self, open_storage: OpenStorage) -> None:
        self._open_storage = open_storage
        self._sections: list[type[Section]] = []
        self._folder: Path | None = None
        self._data: PlayerData | None = None

    @classmethod
    def with_storage(cls, open_storage: OpenStorage) -> Self:
        """Create a world that keeps its data in one of `Storages`, or in a storage of your own."""
        return cls(open_storage)

    def sections(self, *sections: type[Section]) -> Self:
        """Have each boot read every saved record of these, so that one that no longer loads fails there."""
        self._sections += sections
        return self

    @property
    def data(self) -> PlayerData:
        """The data of this boot. That of an earlier boot is closed, and refuses all use."""
        if self._data is None:
            raise LightkeeperError("this world is not running. Call boot(folder) first.")
        return self._data

    def boot(self, folder: str | PathLike[str]) -> Self:
        """Open the storage in `folder`."""
        self.close()
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._data = data = PlayerData(self._open_storage(self._folder))
        at_test_end(self.close)
        for section in self._sections:
            for player in data.storage.players(section.__name__):
                data.get(section, player)
        return self

    def reboot(self) -> Self:
        """Close, and boot again from the same files."""
        if self._folder is None:
            raise LightkeeperError("this world has never run. Call boot(folder) first.")
        return self.boot(self._folder)

    def close(self) -> None:
        """Close the storage, if it is open."""
        if self._data is not None:
            self._data.storage.close()
            self._data = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
