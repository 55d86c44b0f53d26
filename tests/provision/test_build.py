"""The build_command setting."""

import os
import sys
from unittest import mock

from lightkeeper import provision
from lightkeeper.provision import build, diagnosis, jdk
from lightkeeper.settings import parse
from lightkeeper.values.errors import ProvisionError, SettingsError
from tests.provision.project import ProjectTest
from tests.provision.test_jdk import jdk_files

COUNT = "open('builds.txt', 'a').write('x')\n"


class BuildTest(ProjectTest):
    def building(self, script, **table):
        self.write("my build.py", script)
        return self.settings(build_command=[sys.executable, "-S", "my build.py"], **table)

    def builds(self):
        return len((self.root / "builds.txt").read_text())

    def as_another_process(self):
        build.run_scope().state(build._Failures).clear()

    def test_a_run_builds_once_in_the_settings_folder_and_again_when_asked(self):
        settings = self.building(COUNT)
        build.build_once(settings)
        build.build_once(settings)
        self.assertEqual(self.builds(), 1)
        build.build(settings)
        build.build_once(settings)
        self.assertEqual(self.builds(), 2)

    def test_a_failed_build_shows_its_output_before_the_jar_is_missed(self):
        settings = self.building("raise SystemExit('Shop.java:3: error')", plugins=[{"path": "shop.jar"}])
        with self.assertRaisesRegex(ProvisionError, r"(?s)build_command.*exit status 1.*Shop.java:3: error"):
            provision.prepare(settings)

    def test_a_failed_builds_output_has_no_colour_codes(self):
        with self.assertRaisesRegex(ProvisionError, r"output:\n\[ERROR\] no such symbol$"):
            build.build(self.building("raise SystemExit('[' + chr(27) + '[31mERROR' + chr(27) + '[m] no such symbol')"))

    def test_xdist_workers_share_one_build_and_its_failure_and_the_next_run_builds_again(self):
        settings = self.building(COUNT + "raise SystemExit('no such symbol')")
        for run, builds in (("first", 1), ("first", 1), ("second", 2)):
            self.as_another_process()
            with (
                mock.patch.dict(os.environ, PYTEST_XDIST_TESTRUNUID=run),
                self.assertRaisesRegex(ProvisionError, "no such symbol"),
            ):
                build.build_once(settings)
            self.assertEqual(self.builds(), builds)

    def test_text_is_a_shell_command(self):
        build.build(self.settings(build_command="echo one> a.txt && echo two> b.txt"))
        self.assertEqual((self.root / "b.txt").read_text().strip(), "two")

    def test_tests_that_the_build_runs_do_not_build_again(self):
        build.build(self.building("import os; open('seen', 'w').write(os.environ['LIGHTKEEPER_BUILD_COMMAND'])"))
        environment = {"LIGHTKEEPER_BUILD_COMMAND": (self.root / "seen").read_text()}
        self.assertIsNone(parse({"build_command": "make"}, self.root, environment=environment).build_command)

    def test_a_build_that_hangs_is_stopped(self):
        with self.assertRaisesRegex(ProvisionError, "did not finish in 0.05 s"):
            build.build(self.building("import time; time.sleep(60)", build_timeout=0.05))

    def test_what_is_no_command_is_refused(self):
        for wrong in ("", [], [1], True, {"run": "make"}):
            with self.subTest(wrong), self.assertRaisesRegex(SettingsError, "build_command"):
                self.settings(build_command=wrong)

    def test_doctor_does_not_miss_a_jar_that_the_build_will_make(self):
        file = self.write("lightkeeper.toml", 'build_command = "make"\nplugins = [{ path = "shop.jar" }]')
        with mock.patch.dict(os.environ, LIGHTKEEPER_SETTINGS=str(file)):
            [plugin] = [finding for finding in diagnosis.diagnose() if finding.check == "plugin"]
        self.assertEqual((plugin.status, plugin.detail), ("pending", "shop.jar is not built yet. A run builds it."))

    def test_doctor_does_not_miss_the_libraries_that_the_build_will_gather(self):
        self.write("classes/Main.class")
        entry = 'application = { path = "classes", main = "Main", libraries = ["jars"] }'
        file = self.write("lightkeeper.toml", f'build_command = "make"\n{entry}')
        with mock.patch.dict(os.environ, LIGHTKEEPER_SETTINGS=str(file)):
            [server] = [finding for finding in diagnosis.diagnose() if finding.check == "server"]
        self.assertEqual((server.status, server.detail), ("pending", "jars is not built yet. A run builds it."))

    def test_a_build_on_too_old_a_jdk_is_told_of_one_that_will_do(self):
        for name, text in (jdk_files("old", "17") | jdk_files("new", "25")).items():
            self.write(name, text)
        self.enterContext(mock.patch.object(jdk, "_candidates", lambda: [self.root / "old", self.root / "new"]))
        for output, ending in {
            "error: invalid target release: 25": f"Set JAVA_HOME to {self.root / 'new'}.",
            "error: release version 21 not supported": f"Set JAVA_HOME to {self.root / 'new'}.",
            "class file has wrong version 70.0, should be 61.0": "Install one, and set JAVA_HOME to it.",
            "error: release version 6 not supported": "not supported",
        }.items():
            with self.subTest(output), self.assertRaises(ProvisionError) as caught:
                build.build(self.building(f"raise SystemExit({output!r})", java_home="old"))
            self.assertTrue(str(caught.exception).endswith(ending), caught.exception)
