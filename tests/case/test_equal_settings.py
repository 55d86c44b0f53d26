"""Under `strict`, settings files that describe the same server share it."""

import os
import runpy
from unittest import mock

from lightkeeper.lifecycle.run import current_run
from lightkeeper.settings import PathPlugin, parse
from lightkeeper.settings.equality import rooted_at
from tests.case.scripted import OnScriptedBackend

STRICT = "strict = true\n"
PLUGIN = STRICT + 'plugins = [{{ path = "{}" }}]'


class EqualSettingsTest(OnScriptedBackend):
    def setUp(self):
        super().setUp()
        del os.environ["LIGHTKEEPER_SETTINGS"]

    def block(self, name, settings):
        folder = self.folder / name
        folder.mkdir(exist_ok=True)
        (folder / "lightkeeper.toml").write_text(settings)
        (folder / "script.py").write_text("import lightkeeper\nblock = lightkeeper.start()\n")
        return runpy.run_path(str(folder / "script.py"))["block"]

    def share(self, one, other=None, names=("one", "other")):
        current_run().close()
        folders = set()
        for name, settings in zip(names, (one, other or one), strict=True):
            with self.block(name, settings) as session:
                folders.add(session.server.directory)
        return len(folders) == 1

    def test_only_under_strict(self):
        self.assertTrue(self.share(STRICT))
        self.assertTrue(self.share(STRICT, f"# The default.\nheap_mb = 2048\n{STRICT}"))
        self.assertFalse(self.share("strict = false"))

    def test_paths_are_compared_by_what_they_name(self):
        self.assertTrue(self.share(PLUGIN.format("../build/*.jar")))
        self.assertTrue(self.share(PLUGIN.format("build/*.jar"), PLUGIN.format("../build/*.jar"), (".", "tests")))
        self.assertTrue(self.share(STRICT + 'overlay = "../overlay"'))
        self.assertFalse(self.share(PLUGIN.format("build/*.jar")))
        self.assertFalse(self.share(STRICT + 'overlay = "overlay"'))
        self.assertFalse(self.share(STRICT + 'application = { path = "game.jar" }'))
        self.assertFalse(self.share(STRICT + 'application = { path = "../game.jar", libraries = ["lib"] }'))

    def test_any_other_difference_keeps_them_apart(self):
        self.assertFalse(self.share(STRICT, STRICT + 'allow_errors = ["late"]'))
        self.assertFalse(self.share(STRICT + 'build_command = "make"'))
        self.assertFalse(self.share(STRICT + "coverage = true"))
        self.assertFalse(self.share(PLUGIN.format("shop.jar"), PLUGIN.format("../one/shop.jar")))
        (self.folder / "other" / "lightkeeper.lock").write_text("{}")
        self.assertFalse(self.share(STRICT))

    def test_a_test_keeps_its_own_folder_for_reports_and_added_plugins(self):
        with self.block("one", STRICT) as session:
            session.server.execute_command("say hello")
        self.gateway.change_plugins = mock.Mock()
        with self.assertRaisesRegex(AssertionError, "Trouble"), self.block("other", STRICT) as session:
            session.server.restart(add_plugins=["new.jar"])
            session.server.execute_command("error Trouble")
        self.assertEqual(self.backend.attempts, 1)
        self.assertEqual(self.gateway.change_plugins.call_args.args[0].root, self.folder / "other")
        self.assertEqual([file.parts[-6] for file in self.folder.rglob("outcome.txt")], ["other"])

    def test_moved_settings_name_the_same_jars(self):
        root = self.folder / "shop [old]"
        settings = rooted_at(parse({"plugins": [{"path": "*.jar"}]}, root), self.folder)
        self.assertEqual(settings.plugins, (PathPlugin(str(self.folder / "shop [[]old]" / "*.jar")),))
