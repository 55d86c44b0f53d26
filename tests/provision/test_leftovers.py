"""The cache's path, and the work folders that failed runs leave."""

import os
import tempfile
import unittest
from pathlib import Path

from lightkeeper import ProvisionError
from lightkeeper.provision import folders, prepare
from lightkeeper.settings import parse


class LeftoversTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_a_cache_path_that_java_would_split_is_refused(self):
        for name, mark in ((f"a{os.pathsep}b", os.pathsep), ("wow!", "!")):
            settings = parse({"cache_directory": str(self.root / name)}, self.root, environment={})
            self.assertRaisesRegex(ProvisionError, f"because of the '{mark}'.*cache_directory", prepare, settings)

    def test_the_oldest_folders_go_unless_their_run_is_alive(self):
        settings = parse({}, self.root, environment={})
        made = [folders.create(settings) for _ in range(13)]
        self.assertEqual(len(folders.existing(settings)), 13)
        for age, folder in enumerate(made):
            os.utime(folder / ".lightkeeper-server", (age, age))  # Older than this process, so another's.

        newest = folders.create(settings)

        self.assertEqual(set(folders.existing(settings)), {*made[3:], newest})
