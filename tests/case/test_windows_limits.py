"""What a test leaves behind, where paths are short and an open file cannot be deleted."""

import sys
import tempfile
import unittest
from pathlib import Path

from lightkeeper import LightkeeperError
from lightkeeper.lifecycle import plugin_files
from lightkeeper.lifecycle.report import folder_for
from lightkeeper.plugin import SqliteStorage


class DiagnosticsFolderTest(unittest.TestCase):
    def test_names_are_cut_only_as_far_as_the_path_needs(self):
        root = Path("r" * 150)
        for owner, name, kept in (
            ("Shop", "test_buying", (4, 11)),
            ("Shop", "t" * 100, (4, 47)),
            ("S" * 100, "test_buying", (40, 11)),
            ("S" * 100, "t" * 100, (25, 26)),
        ):
            folder = folder_for(root, owner, name, longest=230)
            self.assertEqual((len(folder.parent.name), len(folder.name.partition("-")[0])), kept)
            self.assertLessEqual(len(str(folder)), 230)


class DataFolderTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()), "shop")
        self.restore = plugin_files.remember(self.folder)
        self.folder.mkdir()

    def test_it_is_put_back_though_a_crashed_plugin_left_its_files_open(self):
        storage, other = SqliteStorage(self.folder / "players.db"), SqliteStorage(self.folder.with_name("other.db"))
        self.addCleanup(storage.close)
        self.addCleanup(other.close)
        self.restore()
        self.assertFalse(self.folder.exists())
        self.assertEqual(other.players("Wallet"), [])

    @unittest.skipUnless(sys.platform == "win32", "only Windows locks a file that is open")
    def test_a_file_that_stays_open_is_named(self):
        with (self.folder / "log.txt").open("w"), self.assertRaisesRegex(LightkeeperError, "log.txt.*on_unload"):
            self.restore()
