import os
import sqlite3
import tempfile
import threading
import unittest
from contextlib import closing
from dataclasses import dataclass, field, make_dataclass
from pathlib import Path
from uuid import UUID

from lightkeeper.plugin import Record, Section, SqliteStorage, StorageError
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError
from lightkeeper_doubles import PlayerDataWorld, Storages

ALEX, STEVE = UUID(int=1), UUID(int=2)


@dataclass
class Coins(Section):
    amount: int = 0
    history: list = field(default_factory=list)


class DataTest(unittest.TestCase):
    def setUp(self):
        self.folder = (
            Path(self.enterContext(tempfile.TemporaryDirectory())) / f"dossier é #1{'' if os.name == 'nt' else '?'}"
        )
        self.file = self.folder / "test.db"
        self.world = PlayerDataWorld.with_storage(Storages.sqlite("test")).sections(Coins).boot(self.folder)
        with self.world.data.edit(Coins, ALEX) as coins:
            coins.amount = 10

    def amounts(self):
        return [self.world.data.get(Coins, player).amount for player in (ALEX, STEVE)]

    def test_a_reboot_keeps_a_file_and_closes_the_old_data(self):
        old = self.world.data
        self.world.reboot()
        self.assertEqual(self.amounts(), [10, 0])
        self.assertRaises(StorageError, old.get, Coins, ALEX)

    def test_a_reboot_empties_memory(self):
        with PlayerDataWorld.with_storage(Storages.memory()).boot(self.folder) as world:
            with world.data.edit(Coins, ALEX) as coins:
                coins.amount = 10
            self.assertEqual(world.reboot().data.get(Coins, ALEX), Coins())
        self.assertRaises(LightkeeperError, getattr, world, "data")
        self.assertRaises(LightkeeperError, PlayerDataWorld.with_storage(Storages.memory()).reboot)

    def test_a_failed_transfer_changes_nobody(self):
        with self.assertRaises(KeyError), self.world.data.edit(Coins, ALEX) as payer:
            payer.amount -= 5
            with self.world.data.edit(Coins, STEVE) as payee:
                payee.amount += 5
            raise KeyError
        self.assertEqual(self.amounts(), [10, 0])

    def test_paying_oneself_makes_no_money(self):
        data = self.world.data
        with self.assertRaisesRegex(StorageError, "inside its own edit"), data.edit(Coins, ALEX) as payee:
            payee.amount += 5
            with data.edit(Coins, ALEX) as payer:
                payer.amount -= 5
        self.assertEqual(self.amounts(), [10, 0])

    def test_edits_from_several_threads_all_count(self):
        def earn():
            for _ in range(5):
                with self.world.data.edit(Coins, STEVE) as coins:
                    coins.amount += 1

        threads = [threading.Thread(target=earn) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(self.amounts(), [10, 15])

    def test_what_would_not_read_back_is_not_saved(self):
        for value in ([(1, 2)], [{1: "a"}], [ALEX], [float("nan")]):
            refused = self.assertRaisesRegex(StorageError, "Coins.history would not read back")
            with self.subTest(value), refused, self.world.data.edit(Coins, ALEX) as coins:
                coins.history = value

    def test_an_older_section_is_upgraded_and_a_newer_one_refused(self):
        upgrade = classmethod(lambda cls, saved, version: {"cents": saved["amount"] * 100})
        newer = make_dataclass("Coins", [("cents", int, 0)], bases=(Section,), namespace={"version": 2})
        self.assertRaisesRegex(StorageError, "write upgrade", self.world.data.get, newer, ALEX)
        newer.upgrade = upgrade
        with self.world.data.edit(newer, ALEX) as coins:
            self.assertEqual(coins.cents, 1000)
        self.assertRaisesRegex(StorageError, "knows only version 1", self.world.reboot)

    def test_an_unreadable_record_is_not_replaced_by_the_defaults(self):
        self.world.data.storage.save("Coins", ALEX, Record(1, "{"))
        with self.assertRaisesRegex(StorageError, "cannot read Coins"), self.world.data.edit(Coins, ALEX):
            pass
        self.assertEqual(self.world.data.storage.load("Coins", ALEX).text, "{")

    def test_a_class_that_would_save_nothing_is_refused(self):
        class Undecorated(Section):
            amount: int = 0

        self.assertRaisesRegex(InvalidArgumentError, "@dataclass", self.world.data.get, Undecorated, ALEX)

    def test_a_field_without_a_default_is_named(self):
        section = make_dataclass("Claims", [("count", int)], bases=(Section,))
        self.assertRaisesRegex(InvalidArgumentError, "Claims.count has no default", self.world.data.get, section, ALEX)

    def test_a_bad_file_is_refused_and_left_untouched(self):
        self.world.close()
        good = self.file.read_bytes()

        def run(statement):
            with closing(sqlite3.connect(self.file)) as connection:
                connection.execute(statement)

        cases = [
            (lambda: self.file.write_text("players: []\n" * 50), "not a database.*backup"),
            (lambda: self.file.write_bytes(good[:5000]), "backup"),
            (lambda: self.file.write_bytes(good[:4096] + bytes(len(good) - 4096)), "backup"),
            (lambda: run("PRAGMA user_version = 2"), "format 2 is newer"),
            (lambda: run("PRAGMA application_id = 0"), "another program's"),
        ]
        for number, (spoil, problem) in enumerate(cases):
            with self.subTest(number):
                self.file.write_bytes(good)
                spoil()
                spoilt = self.file.read_bytes()
                self.assertRaisesRegex(StorageError, problem, SqliteStorage, self.file)
                self.assertEqual((self.file.read_bytes(), list(self.folder.iterdir())), (spoilt, [self.file]))

    def test_a_missing_folder_is_named(self):
        self.assertRaisesRegex(StorageError, "nowhere", SqliteStorage, self.folder / "nowhere" / "test.db")
