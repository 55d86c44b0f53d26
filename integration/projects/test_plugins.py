"""Changed keys and changed plugins, on the default server."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from lightkeeper import LightkeeperTestCase, SettingsError, assert_that, fresh_server, start
from lightkeeper.settings import load

HERE = Path(__file__).parent
on_minestom = unittest.skipUnless(load(HERE).server == "minestom", "these plugins are Minestom's")


def names(server):
    return sorted(plugin.name for plugin in server.plugins())


@on_minestom
class FreshServerTest(LightkeeperTestCase):
    @fresh_server(config={"plugins/bank/bank.properties": {"start": 100}})
    def test_a_changed_key_takes_the_rest_from_the_jar(self):
        assert_that(self.server).has_output("bank 2 starts at 100 coins", since=0)

    @fresh_server(add_plugins=["previous/bank"])
    def test_an_upgrade_finds_the_old_data(self):
        self.assertNotIn("bank 2", "".join(self.server.output()))

        self.server.restart(add_plugins=["current/bank"])

        assert_that(self.server).has_output("bank 2 took over 70 coins")
        self.assertEqual(names(self.server), ["bank"])


@on_minestom
class LeakTest(unittest.TestCase):
    def test_a_swap_on_the_shared_server_reaches_no_later_test(self):
        with start() as session:
            session.server.restart(add_plugins=["previous/bank", "audit"])
            self.assertEqual(names(session.server), ["audit", "bank"])
            self.assertTrue((session.server.directory / "savings.txt").exists())

        with start() as session:
            self.assertEqual(names(session.server), ["bank"])
            self.assertFalse((session.server.directory / "savings.txt").exists())

    def test_leaving_out_a_plugin_that_is_not_there_is_an_error(self):
        with self.assertRaisesRegex(SettingsError, "Did you mean 'bank'"), start(without_plugins=["bnak"]) as session:
            session.server.is_running()


@on_minestom
class PytestTest(unittest.TestCase):
    def test_the_options_work_on_two_workers_which_build_once(self):
        with tempfile.TemporaryDirectory() as folder:
            builds = Path(folder, "builds.txt")
            done = subprocess.run(
                [sys.executable, "-m", "pytest", "-q", "-n", "2", "-p", "no:cacheprovider", "under_pytest.py"],
                cwd=HERE,
                env=os.environ | {"LIGHTKEEPER_BUILD_COMMAND": f'echo built>> "{builds}"'},
                capture_output=True,
                text=True,
                timeout=300,
            )
            self.assertIn("2 passed", done.stdout, done.stdout + done.stderr)
            self.assertEqual(builds.read_text().split(), ["built"])
