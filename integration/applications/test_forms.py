"""The same application as a fat jar and as classes, with other logging, and as the example in the manual."""

import shutil
import subprocess
import sys
import unittest
import zipfile

from projects import HERE, built, merge, new_project, running, thin

from lightkeeper import assert_that
from lightkeeper.provision import jacoco_report
from lightkeeper.settings import load

LOGGING = {
    "org.apache.logging.slf4j.Log4jLogger": [
        f"org.apache.logging.log4j:log4j-{name}:2.26.1" for name in ("api", "core", "slf4j2-impl")
    ],
    "org.tinylog.slf4j.ModernTinylogLogger": [
        f"org.tinylog:{name}:2.7.0" for name in ("tinylog-api", "tinylog-impl", "slf4j-tinylog")
    ],
    "org.slf4j.simple.SimpleLogger": ["org.slf4j:slf4j-simple:2.0.18"],
}


class FormsTest(unittest.TestCase):
    def assert_error_is_seen_once(self, session):
        session.server.errors.allow("Lost Zoë")
        session.server.execute_command("log")
        errors = [entry for entry in session.server.errors.captured() if entry.severity == "error"]
        self.assertEqual([(entry.message, entry.throwable_message) for entry in errors], [("Lost Zoë", "Disk full")])

    def test_a_fat_jar_runs_on_its_own_minestom_and_only_its_own_classes_are_covered(self):
        project = new_project()
        merge(project / "game-1.0-all.jar", built("1.21.5"), "Main-Class: game.Main\r\n")

        with running(project, application={"path": "game-*-all.jar"}, coverage=True) as session:
            assert_that(session.bots.join().execute_command("class")).received_message("game.GamePlayer")
            self.assertTrue(any("1.21.5" in line for line in session.server.output()))
            self.assert_error_is_seen_once(session)

        self.assertRegex(jacoco_report.report(load(project), project / "out"), r"[1-9]\d of \d\d lines")

    def test_classes_run_with_a_folder_of_libraries_and_a_main_that_never_returns(self):
        project = new_project()
        with zipfile.ZipFile(built()[0]) as jar:
            jar.extractall(project / "classes")
        (project / "lib").mkdir()
        for library in built()[1:]:
            shutil.copy(library, project / "lib")
        entry = {"path": "classes", "libraries": "lib", "main": "game.Main", "args": ["read-console", "a b"]}
        (project / "maps" / "hub").mkdir(parents=True)
        (project / "maps" / "hub" / "spawn.txt").write_text("0 64 0")
        (project / "arguments.txt").write_text("the project's own")
        entry["files"] = ["maps", "arguments.txt"]

        with running(project, application=entry) as session:
            self.assertEqual((session.server.directory / "arguments.txt").read_text(), "read-console|a b")
            self.assertEqual((session.server.directory / "maps" / "hub" / "spawn.txt").read_text(), "0 64 0")
            self.assertEqual((project / "arguments.txt").read_text(), "the project's own")
            assert_that(session.bots.join().execute_command("class")).received_message("game.GamePlayer")

    def test_errors_are_seen_in_each_logging_library(self):
        for logger, artifacts in LOGGING.items():
            project = new_project()
            shutil.copy(HERE / "lightkeeper.lock", project)
            entry = thin(libraries=[{"maven": artifact} for artifact in artifacts])
            with self.subTest(logger), running(project, application=entry) as session:
                self.assertEqual(session.server.execute_command("logging").output, (logger,))
                self.assert_error_is_seen_once(session)

    def test_a_plugins_own_player_class_keeps_the_tests_permissions(self):
        project = new_project()
        (project / "plugin" / "META-INF" / "services").mkdir(parents=True)
        (project / "plugin" / "META-INF" / "services" / "java.lang.Runnable").write_text("game.Install")
        shutil.copy(HERE / "app" / "game" / "GamePlayer.java", project / "plugin")
        (project / "plugin" / "Install.java").write_text(
            "package game; public class Install implements Runnable { public void run() {"
            " net.minestom.server.MinecraftServer.getConnectionManager().setPlayerProvider(GamePlayer::create); } }"
        )

        with running(project, plugins=[{"source": "plugin"}]) as session:
            assert_that(session.bots.join(permissions=["vip"])).has_permission("vip").does_not_have_permission("op")

    def test_the_manuals_example_passes(self):
        command = [sys.executable, "-m", "unittest", "discover", HERE.parent.parent / "docs" / "examples" / "lobby"]

        done = subprocess.run(command, capture_output=True, text=True, timeout=600)

        self.assertRegex(done.stderr, r"Ran 2 tests in \S+\n\nOK\n")
