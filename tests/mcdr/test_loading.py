"""The kinds of plugin, and what a plugin that cannot load is told."""

import importlib.metadata
import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper import LightkeeperWarning, SetupError
from lightkeeper.mcdr.gateway import McdrBackend
from lightkeeper.settings import parse
from lightkeeper_doubles.backend import FakeBackend
from tests.optional import needs

METADATA = "mcdreforged.plugin.json"


def folder_plugin(code="", **metadata):
    return {f"it/{METADATA}": json.dumps({"id": "it", "version": "1.0.0"} | metadata), "it/it/__init__.py": code}


@needs(importlib.util.find_spec("mcdreforged"), "the package mcdreforged")
class LoadingTest(unittest.TestCase):
    def write(self, files):
        root = Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" é")))
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text, encoding="utf-8")
        return root

    def begin(self, root, *paths, **table):
        settings = parse({"server": "fake", "mcdr_plugins": list(paths)} | table, root, environment={})
        gateway = McdrBackend(FakeBackend(settings), settings).open()
        self.addCleanup(gateway.close, keep_folder=False)
        gateway.mcdr.begin()
        return gateway

    def test_a_file_a_folder_with_its_tests_and_a_packed_plugin_load_together(self):
        files = folder_plugin(dependencies={"packed": "*"}) | {"it/tests/__init__.py": "", "solo.py": ""}
        root = self.write(
            files | {f"src/{METADATA}": '{"id": "packed", "version": "1"}', "src/packed/__init__.py": "answer = 42"}
        )
        Path(shutil.make_archive(root / "packed", "zip", root / "src")).rename(root / "packed.mcdr")
        gateway = self.begin(root, "it", "solo.py", "packed.mcdr")
        self.assertEqual([plugin.name for plugin in gateway.server.plugins()], ["it", "packed", "solo"])
        self.assertEqual(gateway.mcdr.current.module("packed").answer, 42)

    def test_a_package_that_the_test_has_imported_is_not_the_one_that_runs(self):
        sys.modules["it"] = mock.Mock(answer="stale")
        self.addCleanup(sys.modules.pop, "it", None)
        gateway = self.begin(self.write(folder_plugin("answer = 42")), "it")
        self.assertEqual(gateway.mcdr.current.module("it").answer, 42)

    def test_a_folder_of_plugins(self):
        files = {f"all/{name}": text for name, text in folder_plugin().items()}
        root = self.write(files | {"all/solo.py": "", "all/test_solo.py": "1 / 0", "all/old.py.disabled": "1 / 0"})
        self.assertEqual([plugin.name for plugin in self.begin(root, "all").server.plugins()], ["it", "solo"])

    def test_a_config_that_mcdreforged_would_replace_by_its_defaults_is_warned_of(self):
        for text in ('{"a": 1,}', '\ufeff{"a": 1}'):
            with self.subTest(text), self.assertWarnsRegex(LightkeeperWarning, "mcdr/config/it/config.json"):
                root = self.write({"it.py": "", "overlay/mcdr/config/it/config.json": text})
                self.begin(root, "it.py", overlay="overlay")
            self.doCleanups()

    def test_each_failure_gives_its_reason_and_what_to_do(self):
        start = Path.cwd()
        for files, path, expected in [
            ({}, "nowhere.py", "does not exist"),
            ({"it.py": "import lightkeeper\ndef shop(platform): ..."}, "it.py", r"no on_load.*plugins = \[shop]"),
            ({"it.jar": ""}, "it.jar", r"Name a \.py, \.mcdr or \.pyz"),
            (folder_plugin(), "it/it", "Name the folder above"),
            ({"it/it/__init__.py": "", "it/helper.py": ""}, "it", f"has no {METADATA}"),
            ({"it.mcdr": "no zip"}, "it.mcdr", r"it\.mcdr"),
            ({"it.py": "def on_load(:"}, "it.py", "SyntaxError"),
            ({"it.py": "def on_load(server, old): 1 / 0"}, "it.py", "ZeroDivisionError"),
            (folder_plugin("import no_such_package"), "it", "Install the package that has `no_such_package`"),
            (folder_plugin() | {"it/requirements.txt": "no-such>=1"}, "it", "(?s)no-such.*pip install -r"),
            (folder_plugin(dependencies={"other_api": "*"}), "it", "Add a version of the plugin `other_api`"),
            (folder_plugin(dependencies={"mcdreforged": ">=99"}), "it", "(?s)>=99.*a version of MCDReforged"),
            (folder_plugin() | {f"it/{METADATA}": '{"id": "it",}'}, "it", f"Correct the plugin's {METADATA}"),
            (folder_plugin() | {f"it/{METADATA}": "{}"}, "it", f"Correct the plugin's {METADATA}"),
            (folder_plugin() | {"it/helper/__init__.py": ""}, "it", "(?s)helper.*Move that module"),
        ]:
            with self.subTest(expected):
                self.assertRaisesRegex(SetupError, expected, self.begin, self.write(files), path)
                self.assertEqual(Path.cwd(), start)
            self.doCleanups()

    def test_metadata_that_mcdreforged_replaces_is_warned_of(self):
        with self.assertWarnsRegex(LightkeeperWarning, "one.*Correct the plugin's metadata"):
            self.begin(self.write({"it.py": "PLUGIN_METADATA = {'id': 'it', 'version': 'one'}"}), "it.py")

    def test_the_users_own_configuration_counts_but_cannot_turn_telemetry_on(self):
        config = "\ufefflanguage: zh_cn\r\ntelemetry: true\r\nrcon:\r\n  enable: false\r\n"
        files = {"it.py": "", "overlay/mcdr/config.yml": config, "overlay/mcdr/permission.yml": "owner: [Alex]"}
        interface = self.begin(self.write(files), "it.py", overlay="overlay").mcdr.current.interface
        found = interface.get_mcdr_language(), interface.get_mcdr_config()["telemetry"], interface.is_rcon_running()
        self.assertEqual((*found, interface.get_permission_level("Alex")), ("zh_cn", False, False, 4))

    def test_a_broken_configuration(self):
        for name, text in [("config.yml", "a: ["), ("config.yml", "language: 5"), ("permission.yml", "a: [")]:
            with self.subTest(text), self.assertRaisesRegex(SetupError, f"mcdr/{name}"):
                self.begin(self.write({"it.py": "", f"overlay/mcdr/{name}": text}), "it.py", overlay="overlay")
            self.doCleanups()

    def test_a_loop_that_starts_with_its_plugin_is_not_waited_for(self):
        code = (
            "import asyncio, threading\nend = threading.Event()\n"
            "def start(): threading.Thread(target=end.wait).start()\n"
            "def on_load(server, old): (setup := threading.Thread(target=start)).start(), setup.join()\n"
            "def on_server_startup(server): threading.Thread(target=end.wait).start()\n"
            "async def on_mcdr_start(server): server.schedule_task(asyncio.sleep(600))\n"
            "def on_unload(server): end.set()\n"
        )
        gateway = self.begin(self.write({"it.py": code}), "it.py")
        gateway.server.execute_command("!!MCDR plugin reload it")
        gateway.server.stop()
        gateway.server.start()
        self.assertTrue(gateway.deployment.threads.any_alive())
        self.assertEqual(gateway.deployment.unfinished_work(), [])

    def test_a_missing_or_old_mcdreforged(self):
        for found, expected in (
            (importlib.metadata.PackageNotFoundError, "not installed"),
            (["2.13.2"], "2.14 or newer"),
        ):
            with (
                mock.patch("importlib.metadata.version", side_effect=found),
                self.assertRaisesRegex(SetupError, rf"{expected}.*pip install .*lightkeeper\[mcdr]"),
            ):
                self.begin(self.write({"it.py": ""}), "it.py")

    @needs(importlib.util.find_spec("pytest"), "pytest")
    def test_under_pytest_each_test_is_told_that_the_plugin_did_not_load(self):
        tests = "def test_one(minecraft): ...\ndef test_two(minecraft): ..."
        root = self.write({"lightkeeper.toml": 'server = "fake"\nmcdr_plugins = ["no.py"]', "test_it.py": tests})
        done = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=root, capture_output=True, text=True)
        self.assertRegex(done.stdout, "(?s)does not exist.*not run, because of the SettingsError.*2 errors")

    def test_a_run_without_mcdr_plugins_imports_none_of_this(self):
        code = (
            "import sys, lightkeeper\nwith lightkeeper.start() as session: session.bots.join().chat('!!help')\n"
            "print([name for name in sys.modules if name.startswith(('mcdreforged', 'lightkeeper.mcdr'))])"
        )
        root = self.write({"lightkeeper.toml": 'server = "fake"'})
        done = subprocess.run([sys.executable, "-c", code], cwd=root, capture_output=True, text=True)
        self.assertEqual((done.stdout, done.stderr), ("[]\n", ""))
