"""The watch and the shell on Minestom, with the manual's shop."""

import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import psutil

from tests.runner.watching import Watching

SHOP = Path(__file__).parents[2] / "docs" / "examples" / "shop"
BUILD = """\
import pathlib, shutil, sys, time
text = pathlib.Path("src/Shop.java").read_text(encoding="utf-8")
with open("builds.txt", "a") as builds:
    builds.write("x")
if "BROKEN" in text:
    sys.exit("Shop.java:1: error: broken")
if "SLOW" in text:
    pathlib.Path("builds.txt").write_text("slow")
    time.sleep(100)
next(pathlib.Path("build").rglob("Shop*.java")).write_text(text, encoding="utf-8")
"""
PORT = """
class PortTest(LightkeeperTestCase):
    def test_port(self):
        print("port", self.server.port)
"""


class ShopTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "shop")
        shutil.copytree(SHOP, self.folder, ignore=shutil.ignore_patterns(".*", "__pycache__"))

    def assert_ctrl_c_ends_all(self, watch):
        if sys.platform != "win32":
            children = psutil.Process(watch.process.pid).children(recursive=True)
            self.assertTrue(children)
            self.assertEqual(watch.interrupt(), 130)
            _, alive = psutil.wait_procs(children, timeout=5)
            self.assertEqual([each for each in alive if each.status() != psutil.STATUS_ZOMBIE], [])

    def test_a_strict_server_is_kept_until_a_java_source_changes(self):
        (self.folder / "lightkeeper.toml").write_text('strict = true\nplugins = [{ source = "plugin" }]')
        tests = (self.folder / "test_shop.py").read_text() + PORT
        source = next(self.folder.rglob("Shop*.java"))
        watch = self.enterContext(Watching(self.folder, "--verbose"))
        self.assertIn("[  PASSED  ] 4 tests.", watch.until())
        port = re.search(r"port \d+", watch.after_writing("test_shop.py", tests))[0]
        self.assertIn(port, watch.after_writing("test_shop.py", tests + "\n"))

        out = watch.after_writing(source, source.read_text(encoding="utf-8").replace("Bought", "Sold"))
        self.assertIn("[  FAILED  ] test_shop.ShopTest.test_buying_a_sword", out)
        self.assert_ctrl_c_ends_all(watch)

    def test_an_error_at_boot_fails_every_run_on_the_kept_server(self):
        (self.folder / "lightkeeper.toml").write_text('strict = true\nplugins = [{ source = "plugin" }]')
        source = next(self.folder.rglob("Shop*.java"))
        logging = 'void run() { org.slf4j.LoggerFactory.getLogger("shop").error("no database");'
        source.write_text(source.read_text(encoding="utf-8").replace("void run() {", logging, 1), encoding="utf-8")
        watch = self.enterContext(Watching(self.folder))
        self.assertIn("while it booted", watch.until())
        self.assertIn("while it booted", watch.after_writing("helper.py", ""))

    def test_the_build_runs_when_its_sources_change_and_may_fail(self):
        (self.folder / "build").mkdir()
        (self.folder / "src").mkdir()
        (self.folder / "plugin").rename(self.folder / "build" / "plugin")
        java = next(self.folder.rglob("Shop*.java")).read_text(encoding="utf-8")
        (self.folder / "src" / "Shop.java").write_text(java, encoding="utf-8")
        (self.folder / "make.py").write_text(BUILD)
        settings = f"build_command = ['{sys.executable}', 'make.py']\nplugins = [{{ source = 'build/plugin' }}]"
        (self.folder / "lightkeeper.toml").write_text(settings)
        tests, builds = (self.folder / "test_shop.py").read_text(), self.folder / "builds.txt"
        watch = self.enterContext(Watching(self.folder))
        self.assertIn("[  PASSED  ] 4 tests.", watch.until())
        self.assertIn("[  PASSED  ] 4 tests.", watch.after_writing("test_shop.py", tests + "\n"))
        self.assertEqual(builds.read_text(), "x")

        for name, text in (("src/Shop.java", "BROKEN"), ("test_shop.py", tests)):
            out = watch.after_writing(name, text)
            self.assertIn("Shop.java:1: error: broken", out)
            self.assertNotIn("RUN", out)
        out = watch.after_writing("src/Shop.java", java.replace("Bought", "Sold"))
        self.assertIn("[  FAILED  ] test_shop.ShopTest.test_buying_a_sword", out)

        (self.folder / "src" / "Shop.java").write_text("SLOW" if sys.platform != "win32" else "BROKEN")
        watch.until("building")
        while sys.platform != "win32" and builds.read_text() != "slow":
            self.assertRaises(subprocess.TimeoutExpired, watch.process.wait, 0.05)
        self.assert_ctrl_c_ends_all(watch)

    def test_the_shell_gives_its_address_and_saves_a_test_that_passes(self):
        def lightkeeper(*arguments, typed=""):
            command = [sys.executable, "-m", "lightkeeper", *arguments]
            done = subprocess.run(command, cwd=self.folder, input=typed, capture_output=True, text=True, timeout=300)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            return done.stdout

        typed = """
            print("port", server.port)
            alex = bots.join("Alex", permissions=["shop.use"])
            alex.execute_command("shop").wait_for_menu().click_item("Sword")
            assert_that(alex).has_item_in_inventory("diamond_sword")
            save("test_sword.py")
        """
        out = lightkeeper("shell", typed=typed)
        self.assertRegex(out, r"(?s)at 127.0.0.1:(\d+) .*port \1\n.*Alex is shown the menu 'Shop'.*message 'Bought")
        self.assertIn("[  PASSED  ] 1 test.", lightkeeper("test", "test_sword.py"))
