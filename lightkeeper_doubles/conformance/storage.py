"""The contract of a `Storage`."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from lightkeeper.plugin.storage import Record, Storage, StorageError

from .clauses import NotChecked, Suite, Violation, expect, expect_equal, expect_refusal
from .probe import on_new_thread

_ALEX, _STEVE = UUID(int=1), UUID(int=2)
_OLD, _NEW = Record(1, "old"), Record(7, "new: é 世 😀 ' \" ; \\ \n")


class _Undone(Exception):
    """Ends a transaction."""


class _Bench:
    def __init__(self, open_storage: Callable[[Path], Storage], durable: bool) -> None:
        self.undo = ExitStack()
        self._open_storage = open_storage
        self._durable = durable

    def folder(self) -> Path:
        return Path(self.undo.enter_context(TemporaryDirectory()))

    def lasting_folder(self) -> Path:
        if not self._durable:
            raise NotChecked("the storage is not durable")
        return self.folder()

    def open(self, folder: Path | None = None) -> Storage:
        storage = self._open_storage(folder or self.folder())
        self.undo.callback(storage.close)
        return storage


CLAUSES = clause = Suite[_Bench]()


def check_storage(open_storage: Callable[[Path], Storage], *, durable: bool = True) -> list[Violation]:
    """Check a storage, which `open_storage` opens in the temporary folder that it is given.

    A `durable` one keeps its files there, finds its data again, and refuses files that are corrupt.
    """
    bench = _Bench(open_storage, durable)
    return CLAUSES.run(bench, bench.undo.close).violations


@clause
def _missing_record(bench: _Bench) -> None:
    expect_equal(bench.open().load("a", _ALEX), None, "a record that was never saved")


@clause
def _round_trip(bench: _Bench) -> None:
    storage = bench.open()
    for record in (_OLD, _NEW):
        storage.save("a", _ALEX, record)
        expect_equal(storage.load("a", _ALEX), record, "the record that was saved last")


@clause
def _separate_records(bench: _Bench) -> None:
    storage = bench.open()
    storage.save("a", _ALEX, _OLD)
    storage.save("b", _STEVE, _NEW)
    expect_equal([storage.load("b", _ALEX), storage.load("a", _STEVE)], [None, None], "other sections and players")
    expect_equal(storage.players("a"), [_ALEX], "the players of a section")


@clause
def _delete(bench: _Bench) -> None:
    storage = bench.open()
    storage.save("a", _ALEX, _OLD)
    storage.save("a", _STEVE, _OLD)
    for _ in range(2):
        storage.delete("a", _ALEX)
    expect_equal([storage.load("a", _ALEX), storage.load("a", _STEVE)], [None, _OLD], "a deleted and a kept record")


@clause
def _rollback(bench: _Bench) -> None:
    storage = bench.open()
    storage.save("a", _ALEX, _OLD)

    def fail() -> None:
        with storage.transaction():
            storage.save("a", _ALEX, _NEW)
            storage.save("a", _STEVE, _NEW)
            raise _Undone

    expect_refusal(_Undone, fail, "a transaction whose block raises it")
    expect_equal([storage.load("a", _ALEX), storage.load("a", _STEVE)], [_OLD, None], "the records after a rollback")


@clause
def _nested_transaction(bench: _Bench) -> None:
    storage = bench.open()
    with storage.transaction():
        storage.save("a", _ALEX, _NEW)
        with suppress(_Undone), storage.transaction():
            storage.save("a", _STEVE, _NEW)
            raise _Undone
    expect_equal([storage.load("a", _ALEX), storage.load("a", _STEVE)], [_NEW, None], "the outer and the inner record")


@clause
def _any_thread(bench: _Bench) -> None:
    storage = bench.open()
    on_new_thread(lambda: storage.save("a", _ALEX, _NEW), timeout=30)
    expect_equal(storage.load("a", _ALEX), _NEW, "a record that a worker saved")


@clause
def _closed_refuses(bench: _Bench) -> None:
    storage = bench.open()
    storage.close()
    expect_refusal(StorageError, lambda: storage.save("a", _ALEX, _NEW), "a save after close()")


@clause
def _survives_reopening(bench: _Bench) -> None:
    folder = bench.lasting_folder()
    storage = bench.open(folder)
    storage.save("a", _ALEX, _NEW)
    storage.close()
    expect_equal(bench.open(folder).load("a", _ALEX), _NEW, "a record after reopening")


@clause
def _corrupt_files_untouched(bench: _Bench) -> None:
    folder, garbage = bench.lasting_folder(), b"not what was saved\n" * 300
    storage = bench.open(folder)
    storage.save("a", _ALEX, _NEW)
    storage.close()
    files = [path for path in folder.rglob("*") if path.is_file()]
    for path in files:
        path.write_bytes(garbage)
    expect_refusal(StorageError, lambda: bench.open(folder).load("a", _ALEX), "reading corrupt files")
    expect(all(path.is_file() and path.read_bytes() == garbage for path in files), "a corrupt file was changed")
