"""Deleting and replacing files as Windows allows it: not while they are open, or read-only."""

import re
import stat
import sys
import threading
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper.provision import files, folders
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.values.errors import ProvisionError
from lightkeeper.values.file_names import WINDOWS_RESERVED
from lightkeeper.values.worlds import WORLD_NAME
from tests.provision.project import ProjectTest

on_windows = unittest.skipUnless(sys.platform == "win32", "only Windows locks a file that is open")


class FilesInUseTest(ProjectTest):
    def hold_open(self, file, seconds):
        release = threading.Timer(seconds, file.open("rb").close)
        release.start()
        self.addCleanup(release.join)

    def work_folder(self):
        folder = folders.create(self.settings())
        (folder / "world").mkdir()
        (folder / "world/level.dat").touch()
        return folder

    def test_a_refusal_is_tried_again_until_the_deadline(self):
        action = mock.Mock(side_effect=[PermissionError(), "done", PermissionError()])
        with mock.patch.object(files, "_IN_USE_SECONDS", 60):
            self.assertEqual(files.retry_while_in_use(action), "done")
        with mock.patch.object(files, "_IN_USE_SECONDS", 0), self.assertRaises(PermissionError):
            files.retry_while_in_use(action)

    def test_a_work_folder_with_read_only_files_is_deleted(self):
        folder = self.work_folder()
        (folder / "world/level.dat").chmod(stat.S_IREAD)
        (folder / "world").chmod(stat.S_IREAD | stat.S_IEXEC)
        folders.remove(folder)
        self.assertFalse(folder.exists())

    def test_a_work_folder_that_cannot_be_deleted_is_reported_and_left_for_cleanup(self):
        folder = self.work_folder()
        with (
            mock.patch.object(files, "_IN_USE_SECONDS", 0.01),
            mock.patch("shutil.rmtree", side_effect=PermissionError),
        ):
            folders.discard(folder)
        self.assertRegex(self.stderr.getvalue(), "could not delete.*Close any program.*lightkeeper cleanup")
        self.assertEqual(folders.existing(self.settings()), [folder])

    @on_windows
    def test_a_file_that_is_open_for_a_moment_is_still_replaced_and_deleted(self):
        file = self.write("lightkeeper.lock", "old")
        self.hold_open(file, 0.2)
        files.replace_text(file, "new")
        self.assertEqual(file.read_text(), "new")
        folder = self.work_folder()
        self.hold_open(folder / "world/level.dat", 0.2)
        folders.remove(folder)
        self.assertFalse(folder.exists())

    def test_an_entry_that_cannot_be_rebuilt_stays_whole(self):
        def build(text, **options):
            cache = Cache(self.settings(), **options)
            return cache.entry("agents", key_of(), lambda draft: (draft / "agent.jar").write_text(text))

        build("old")
        with mock.patch.object(Path, "rename", side_effect=PermissionError), self.assertRaises(ProvisionError):
            build("new", rebuild=True)
        self.assertEqual((build("unused") / "agent.jar").read_text(), "old")
        self.assertEqual((build("new", rebuild=True) / "agent.jar").read_text(), "new")


class ReservedNamesTest(unittest.TestCase):
    def test_a_device_or_a_last_dot_is_refused_on_windows_only(self):
        for name in ("aux", "CON", "nul.txt", "Com1", "lpt9.tar.gz", "arena."):
            self.assertTrue(re.match(WINDOWS_RESERVED, name), name)
            allowed = files.is_file_name(name), bool(WORLD_NAME.fullmatch(name))
            self.assertEqual(allowed, (sys.platform != "win32",) * 2, name)

    def test_a_name_that_only_looks_like_one_is_allowed(self):
        for name in ("auxiliary", "console.log", "com10", "my.con", "a.b"):
            self.assertFalse(re.match(WINDOWS_RESERVED, name), name)
            self.assertTrue(files.is_file_name(name) and WORLD_NAME.fullmatch(name), name)
