"""`lightkeeper init` in the project of an MCDReforged plugin."""

import importlib.util
import subprocess
import sys
import zipfile

from lightkeeper.settings import load
from tests.optional import needs
from tests.provision import test_commands

METADATA = "mcdreforged.plugin.json"


class InitTest(test_commands.CommandTest):
    def listed(self):
        return [path.relative_to(self.root).as_posix() for path in load().mcdr_plugins]

    @needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
    def test_the_first_test_of_a_folder_plugin_passes(self):
        self.write(METADATA, b'{"id": "greeter", "version": "1.0.0"}')
        self.write("greeter/__init__.py", b"from mcdreforged.api.all import *\nServerInterface.psi().logger")
        self.write("requirements.txt", b"mcdreforged")
        self.assertIn("pip install -r requirements.txt", self.command("init"))
        self.assertEqual(self.listed(), ["."])
        done = subprocess.run([sys.executable, "-m", "lightkeeper", "test"], capture_output=True, text=True)
        self.assertEqual((done.returncode, "] 2 tests ran" in done.stdout), (0, True), done.stdout)

    def test_a_single_file_is_found_without_running_it(self):
        self.write("My Plugin.py", b"raise SystemExit\nPLUGIN_METADATA = {'id': 'mine', 'dependencies': {'api': V}}")
        self.write("older.py", b"def on_info(server, info): ...")
        self.write("build.py", b"print('no plugin')")
        self.assertIn("mine, older", self.command("init"))
        self.assertEqual(self.listed(), ["My Plugin.py", "older.py"])

    def test_a_source_hides_its_packed_build_and_names_its_dependencies(self):
        self.write(f"src/{METADATA}", b'{"id": "it", "dependencies": {"mcdreforged": "*", "data_api": "*"}}')
        with zipfile.ZipFile(self.root / "it.mcdr", "w") as archive:
            archive.writestr(METADATA, '{"id": "it"}')
        self.assertIn("Add the plugin data_api", self.command("init"))
        self.assertEqual(self.listed(), ["src"])
        (self.root / "lightkeeper.toml").unlink()
        self.command("init", "--plugin", "it.mcdr")
        self.assertEqual(self.listed(), ["it.mcdr"])
