"""`lightkeeper doctor --live` on the fake backend. integration/doctor has it on a real server."""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper import UnsupportedError
from lightkeeper.runner.cli import main
from lightkeeper.runner.live_doctor import run
from lightkeeper.runner.live_doctor.checks import CHECKS, Check


class DoctorCase(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.enterContext(contextlib.chdir(self.root))
        self.enterContext(mock.patch.dict(os.environ))
        for name in ("LIGHTKEEPER_SERVER", "LIGHTKEEPER_JAR", "LIGHTKEEPER_SETTINGS", "LIGHTKEEPER_STRICT"):
            os.environ.pop(name, None)

    def doctor(self, settings, *options):
        (self.root / "lightkeeper.toml").write_text(settings, encoding="utf-8")
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
            self.status = main(["doctor", "--live", *options])
        (file,) = (self.root / ".lightkeeper/reports").iterdir()
        self.report = file.read_text(encoding="utf-8")
        return out.getvalue()

    def statuses(self, settings):
        document = json.loads(self.doctor(settings, "--json"))
        self.assertEqual(document["ok"], self.status == 0)
        return {row["check"]: row["status"] for row in document["live"]}


class OnTheFakeTest(DoctorCase):
    FAKE = 'server = "fake"\n'

    def test_what_the_server_lacks_is_no_failure(self):
        found = self.statuses(self.FAKE)
        self.assertEqual(list(found), ["boot", *(check.name for check in CHECKS)])
        self.assertEqual((self.status, set(found.values())), (0, {"works", "lacking"}), self.report)
        self.assertEqual([found[name] for name in ("menus", "entities", "events")], ["works", "lacking", "lacking"])

    def test_one_failure_does_not_stop_the_rest(self):
        def unsupported(session):
            raise UnsupportedError("fake", "flight")

        def stops(session):
            session.server.crash()
            raise AssertionError("it fell over")

        checks = [Check("bug", lambda session: 1 / 0), Check("flight", unsupported), Check("stops", stops), CHECKS[0]]
        with mock.patch.object(run, "CHECKS", checks):
            printed = self.doctor(self.FAKE)
        self.assertEqual(self.status, 1)
        table = "failed +bug +ZeroDivisionError.*\nlacking +flight .*\nfailed +stops +it fell over\nworks +login "
        self.assertRegex(printed, table)
        self.assertRegex(self.report, f"(?s){table}.*== Failure of bug\nTraceback")
        self.assertIn(str(self.root / ".lightkeeper/reports/doctor.txt"), printed)

    def test_the_report_has_no_text_of_the_settings_and_no_path_of_the_project(self):
        self.doctor(self.FAKE + 'heap_mb = 512\njvm_args = ["-Dpin=1234"]\npaper_url = "https://me:pw@example.org"')
        self.assertIn("heap_mb = 512\njvm_args = <hidden>", self.report)
        self.assertNotRegex(self.report, f"pin=|example.org|{self.root.name}")

    def test_a_failed_build_is_shown_to_its_last_line_and_the_other_rows_take_one(self):
        (self.root / "make.py").write_text("print('Downloading\\n' * 30); raise SystemExit('cannot find symbol')")
        printed = self.doctor(f"build_command = {json.dumps([sys.executable, '-Su', 'make.py'])}")
        self.assertRegex(printed, "cannot find symbol\nnot run +the rest +the server did not start\n\n")

    def test_a_long_failure_says_where_the_rest_is(self):
        with mock.patch.object(run, "CHECKS", [Check("long", lambda session: self.fail("line\n" * 30 + "the end"))]):
            self.assertRegex(self.doctor(self.FAKE), "line\n +… the rest is in the report\n")
        self.assertIn("the end", self.report)

    @unittest.skipIf(sys.platform == "win32", "Windows reports a closed pipe differently")
    def test_a_closed_pipe_gives_no_traceback(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        done = subprocess.run([sys.executable, "-m", "lightkeeper", "doctor"], stdout=writer, stderr=subprocess.PIPE)
        self.assertEqual((done.returncode, done.stderr), (1, b""))

    def test_a_server_that_cannot_start_fails_and_still_leaves_the_report(self):
        for settings, cause in ((self.FAKE + "skip = true", "skip is set"), ('server = "paper"', "EULA")):
            found = self.statuses(settings)
            self.assertEqual((self.status, found.pop("boot"), set(found.values())), (1, "failed", {"not run"}))
            self.assertIn(cause, self.report)
        self.assertEqual((self.statuses("server = "), self.status), ({}, 1))
        self.assertIn("not valid TOML", self.report)
