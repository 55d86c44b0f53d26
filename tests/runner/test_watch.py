"""The watch on the fake server. integration/watch has it on a real one, with builds."""

import os
import re
import sys
import tempfile
import unittest
from pathlib import Path

from lightkeeper.runner.watch import inputs
from lightkeeper.runner.watch.files import Change, Role
from lightkeeper.runner.watch.own_writes import OwnWrites
from lightkeeper.settings import parse
from tests.runner.watching import Watching

TESTS = """\
from lightkeeper import *
from greetings import plugin
import outside

class GreetingTest(LightkeeperTestCase):
    plugins = [plugin.greet]

    def test_a_server(self):
        print("server", self.server.directory, "outside", outside.NUMBER)

    def test_b_greeting(self):
        assert_that(self.bots.join()).received_message("Hello")

    @fresh_server(overlay="overlay")
    def test_c_overlay(self):
        self.assertEqual((self.server.directory / "motd.txt").read_text(), "one")
"""
PLUGIN = """\
from lightkeeper.plugin import PlayerJoined
def greet(platform):
    platform.on(PlayerJoined, lambda event: event.player.send_message("Hello"))
"""
EDITS_ITS_HELPER = """\
import pathlib, unittest, outside
class EditTest(unittest.TestCase):
    def test_it(self):
        if outside.NUMBER == 1:
            pathlib.Path(outside.__file__).write_text("NUMBER = 2")
        self.assertEqual(outside.NUMBER, 1)
"""
MAKES_A_MODULE = """\
import pathlib, sys, tempfile, unittest
class ScratchTest(unittest.TestCase):
    def test_it(self):
        with tempfile.TemporaryDirectory() as folder:
            pathlib.Path(folder, "made.py").write_text("NUMBER = 3")
            sys.path.append(folder)
            import made
        self.assertEqual(made.NUMBER, 3)
"""


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))).resolve()

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")


class WatchTest(InFolder):
    def watch(self, tests, *options):
        self.write({"lib/outside.py": "NUMBER = 1", "p/lightkeeper.toml": 'server = "fake"', "p/test_it.py": tests})
        path = os.pathsep.join(filter(None, [str(self.folder / "lib"), os.environ.get("PYTHONPATH")]))
        return self.enterContext(Watching(self.folder / "p", *options, variables={"PYTHONPATH": path}))

    def test_each_kind_of_change(self):
        self.write({"p/greetings/plugin.py": PLUGIN, "p/overlay/motd.txt": "one"})
        watch = self.watch(TESTS, "--verbose", "--keep-going", "--output", "report.xml")
        server = re.search(r"server \S+", watch.until())[0]

        # A plugin in a namespace package, edited so that Python's bytecode cache would not notice.
        plugin = self.folder / "p/greetings/plugin.py"
        if sys.platform != "win32":
            before = plugin.stat()
            plugin.write_text(PLUGIN.replace("Hello", "Hallo"))
            os.utime(plugin, ns=(before.st_atime_ns, before.st_mtime_ns))
        else:
            plugin.write_text(PLUGIN.replace("Hello", "Hallo"))
        self.assertRegex(watch.until(), r"FAILED  \] test_it.GreetingTest.test_b_greeting")

        out = watch.after_writing("../lib/outside.py", "NUMBER = 2")
        self.assertEqual(re.findall(r"RUN .*test_(\w)_", out), ["b", "a", "c"])
        self.assertIn(f"{server} outside 2", out)

        self.assertIn("SyntaxError", watch.after_writing("greetings/plugin.py", "def greet(:"))
        out = watch.after_writing("greetings/plugin.py", PLUGIN)
        self.assertIn("[  PASSED  ] 3 tests.", out)
        self.assertIn(server, out)
        self.assertIn('tests="3"', (self.folder / "p/report.xml").read_text())

        self.assertIn("'two' != 'one'", watch.after_writing("overlay/motd.txt", "two"))
        self.assertIn("is not valid TOML", watch.after_writing("lightkeeper.toml", "server = "))
        out = watch.after_writing("lightkeeper.toml", 'server = "fake"\nstrict = true')
        self.assertNotIn(server, out)
        server = re.search(r"server \S+ outside", out)[0]

        out = watch.after_writing("test_new.py", "from test_it import *\n")
        self.assertIn("Running 6 tests", out)
        self.assertIn(server, out)
        (self.folder / "p/test_new.py").unlink()
        self.assertIn("Running 3 tests", watch.until())
        if sys.platform != "win32":
            self.assertEqual(watch.interrupt(), 130)

    def test_a_run_during_which_a_file_changed_has_no_summary(self):
        out = self.watch(EDITS_ITS_HELPER).until()
        self.assertRegex(out, r"(?s)its results do not count.*Changed: .*outside.py.*2 != 1")
        self.assertNotIn("PASSED", out)

    def test_a_module_that_a_test_makes_and_deletes_starts_no_run(self):
        self.assertIn("[  PASSED  ] 1 test.", self.watch(MAKES_A_MODULE).until("Waiting|Changed"))

    @unittest.skipIf(sys.platform == "win32", "it has no SIGINT to send")
    def test_ctrl_c_during_an_import_ends_the_watch(self):
        # Python would notice a signal that comes just before one long sleep only after it.
        watch = self.watch("import time\nprint('importing', flush=True)\nwhile True: time.sleep(0.01)")
        watch.until("importing")
        self.assertEqual(watch.interrupt(), 130)


class InputsTest(InFolder):
    def names(self, lister, table):
        files = lister(parse(table, self.folder, environment={}))
        return sorted(file.relative_to(self.folder).as_posix() for file in files if file.exists())

    def test_a_build_reads_neither_its_output_nor_the_files_of_tools(self):
        sources = ["build.gradle", "gradle/libs.versions.toml", "src/main/java/shop/build/Tool.java"]
        others = ["build/generated/G.java", "shop.jar", ".git/HEAD", "env/pyvenv.cfg", "README.md", "src/A.java~"]
        self.write(dict.fromkeys(sources + others, ""))
        self.assertEqual(self.names(inputs.build_files, {"plugins": [{"path": "*.jar"}]}), sources)

    def test_a_build_reads_the_project_in_which_its_jar_is_made(self):
        self.write({"src/Shop.java": "", "e2e/test_shop.py": ""})
        settings = parse({"plugins": [{"path": "../build/libs/*.jar"}]}, self.folder / "e2e", environment={})
        self.assertIn(self.folder / "src" / "Shop.java", list(inputs.build_files(settings)))

    def test_a_server_is_made_of_jars_sources_and_overlays_but_not_of_tests(self):
        parts = ["Shop.java", "build/libs/lib-2.jar", "target/overlay/.env"]
        self.write(dict.fromkeys([*parts, "test_shop.py", ".lightkeeper/servers/x/console.txt"], ""))
        table = {"plugins": [{"source": "."}, {"path": "build/libs/lib-*.jar"}], "overlay": "target/overlay"}
        self.assertEqual(self.names(inputs.server_files, table), parts)


class OwnWritesTest(InFolder):
    def verdicts(self, name, contents):
        self.notices = []
        writes, verdicts = OwnWrites(self.folder, self.notices.append), []
        for text in contents:
            writes.begin_run()
            self.write({name: text})
            verdicts.append(writes.is_edit_during_run(Change(self.folder / name, Role.BUILD)))
        return verdicts

    def test_code_that_differs_is_an_edit_however_often_it_is_saved(self):
        self.assertEqual(self.verdicts("src/A.java", "abcde"), [True] * 5)

    def test_code_that_a_formatter_writes_again_is_an_edit_only_when_it_differs(self):
        self.assertEqual(self.verdicts("src/A.java", "aaabb"), [True, False, False, True, False])

    def test_a_resource_that_differs_after_every_run_becomes_output_with_a_notice(self):
        self.assertEqual(self.verdicts("src/version.properties", "abc"), [True, True, False])
        self.assertRegex("".join(self.notices), "version.properties changes during every run")
