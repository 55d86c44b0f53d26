"""Where player data is kept: in memory, or in one SQLite file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Protocol
from uuid import UUID
from weakref import WeakSet

from lightkeeper.values.errors import LightkeeperError

_APPLICATION_ID = int.from_bytes(b"LKpd")
_FORMAT = 1
_TABLE = "CREATE TABLE records (section TEXT, player TEXT, version INTEGER, text TEXT, PRIMARY KEY (section, player))"


class StorageError(LightkeeperError):
    """Saved data could not be read or written. It was left as it was."""


class Record(NamedTuple):
    """What is saved of one section for one player, and the version of the section that wrote it."""

    version: int
    text: str


class Storage(Protocol):
    """Keeps one record for each section and player. Any thread may use it.

    Once it is closed, every method but `close` raises StorageError.
    """

    def load(self, section: str, player: UUID) -> Record | None:
        """Return the player's record in that section, or None if there is none."""

    def save(self, section: str, player: UUID, record: Record) -> None:
        """Add or replace a record. Outside a transaction, it is safe once this returns."""

    def delete(self, section: str, player: UUID) -> None:
        """Remove the player's record from that section, if there is one."""

    def players(self, section: str) -> list[UUID]:
        """Return the UUID of everyone who has a record in that section."""

    def transaction(self) -> AbstractContextManager[None]:
        """Keep all changes of the block, or none if it raises. Other threads wait. Transactions nest."""

    def close(self) -> None:
        """Release the file. A second call does nothing."""


class _Database(Storage):
    def __init__(self, location: str) -> None:
        self._location = location
        self._lock = threading.RLock()
        with self._as_storage_error():
            self._connection = sqlite3.connect(location, isolation_level=None, check_same_thread=False)
        try:
            with self.transaction():
                self._check_or_create()
        except BaseException:
            self.close()
            raise

    def load(self, section: str, player: UUID) -> Record | None:
        rows = self._run("SELECT version, text FROM records WHERE section = ? AND player = ?", section, player.hex)
        return Record(*rows[0]) if rows else None

    def save(self, section: str, player: UUID, record: Record) -> None:
        self._run("INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)", section, player.hex, *record)

    def delete(self, section: str, player: UUID) -> None:
        self._run("DELETE FROM records WHERE section = ? AND player = ?", section, player.hex)

    def players(self, section: str) -> list[UUID]:
        return [UUID(row[0]) for row in self._run("SELECT player FROM records WHERE section = ? ORDER BY 1", section)]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock:
            with self._as_storage_error():
                nested = self._connection.in_transaction
            self._run("SAVEPOINT nested" if nested else "BEGIN IMMEDIATE")
            try:
                yield
                self._run("RELEASE nested" if nested else "COMMIT")
            except BaseException:
                # After some errors, such as a full disk, SQLite has rolled back by itself.
                if self._connection.in_transaction:
                    for statement in ("ROLLBACK TO nested", "RELEASE nested") if nested else ("ROLLBACK",):
                        self._run(statement)
                raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _check_or_create(self) -> None:
        application, version, health = (
            self._run(f"PRAGMA {name}")[0][0] for name in ("application_id", "user_version", "quick_check(1)")
        )
        if health != "ok":
            raise self._error(f"it is corrupt ({health})", "Restore it from a backup, or move it away.")
        if (application, version) == (0, 0) and not self._run("SELECT 1 FROM sqlite_master"):
            for statement in (_TABLE, f"PRAGMA application_id = {_APPLICATION_ID}", f"PRAGMA user_version = {_FORMAT}"):
                self._run(statement)
        elif application != _APPLICATION_ID:
            raise self._error("it is another program's database", "Choose another file name.")
        elif version > _FORMAT:
            raise self._error(f"its format {version} is newer than {_FORMAT}", "Upgrade LightKeeper.")

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._as_storage_error():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def _as_storage_error(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            corrupt = type(error) is sqlite3.DatabaseError
            advice = "Restore it from a backup, or move it away." if corrupt else "Check that it is open and writable."
            raise self._error(str(error).rstrip("."), advice) from error

    def _error(self, problem: str, advice: str) -> StorageError:
        return StorageError(f"cannot use the player data in {self._location}: {problem}. It is unchanged. {advice}")


class SqliteStorage(_Database):
    """A `Storage` in one file, made if it is missing. A corrupt, foreign or newer file raises StorageError."""

    def __init__(self, path: str | PathLike[str]) -> None:
        super().__init__(str(Path(path).absolute()))
        _opened.add(self)


class MemoryStorage(_Database):
    """A `Storage` that forgets everything when it is closed."""

    def __init__(self) -> None:
        super().__init__(":memory:")


_opened: WeakSet[SqliteStorage] = WeakSet()


def close_storages_in(folder: Path) -> None:
    """Close each `SqliteStorage` whose file is under `folder`. A plugin that crashed has not closed its own."""
    for storage in list(_opened):
        if Path(storage._location).resolve().is_relative_to(folder.resolve()):
            storage.close()
