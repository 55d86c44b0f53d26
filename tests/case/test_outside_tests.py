"""What is logged at boot, between tests and at shutdown, with and without `strict`."""

import os
import unittest
from dataclasses import replace
from unittest import mock

from lightkeeper import LightkeeperTestCase, ServerErrorSnapshot, Severity, assert_that, fresh_server
from lightkeeper.lifecycle.run import current_run
from tests.case.scripted import OnScriptedBackend, ScriptedGateway
from tests.case.test_verdicts import case_of, logs

ERROR = ServerErrorSnapshot(Severity.ERROR, "no database")


def uses_server(case):
    case.server.is_running()


class OutsideTestsTest(OnScriptedBackend):
    def log_after(self, method, entry=ERROR):
        original = getattr(ScriptedGateway, method)

        def call_and_log(gateway, *arguments):
            original(gateway, *arguments)
            gateway.errors.append(entry)

        self.enterContext(mock.patch.object(ScriptedGateway, method, call_and_log))

    def be_strict(self):
        self.configure("strict = true")
        self.enterContext(mock.patch.object(ScriptedGateway, "set_seed", create=True))

    def test_booted_cleanly_sees_a_boot_error_in_any_test(self):
        self.log_after("__init__")
        self.passes(case_of(lambda case: case.server.errors.clear() and None))

        problem = self.only_problem(case_of(lambda case: assert_that(case.server).booted_cleanly()))

        self.assertRegex(problem, r"(?s)to have booted cleanly.*no database")
        self.passes(case_of(lambda case: assert_that(case.server).booted_cleanly("database") and None))

    def test_booted_cleanly_passes_over_a_plain_warning(self):
        self.log_after("__init__", replace(ERROR, severity=Severity.WARNING))

        self.passes(case_of(lambda case: assert_that(case.server).booted_cleanly() and None))

    def test_under_strict_a_boot_error_fails_the_first_test_only(self):
        self.be_strict()
        self.log_after("__init__")

        self.assertRegex(self.only_problem(case_of(uses_server)), r"(?s)while it booted, .*no database")
        self.passes(case_of(uses_server))

    def test_a_test_may_allow_the_boot_error_of_its_own_server(self):
        self.be_strict()
        self.log_after("__init__")

        self.passes(fresh_server(case_of(lambda case: case.server.errors.allow("database") and None)))

    def test_only_under_strict_is_a_fresh_server_stopped_and_judged(self):
        self.log_after("stop")
        self.passes(fresh_server(case_of(uses_server)))
        current_run().close()
        self.be_strict()

        self.assertIn("no database", self.only_problem(fresh_server(case_of(uses_server))))

    def test_only_under_strict_does_the_shared_servers_shutdown_fail_the_run(self):
        self.log_after("stop")
        self.passes(case_of(uses_server))
        current_run().conclude()
        current_run().close()
        self.be_strict()
        self.passes(case_of(uses_server))

        self.assertRaisesRegex(AssertionError, "no database", current_run().conclude)

    def test_under_strict_a_skip_hides_no_error(self):
        def body(case):
            logs("boom")(case)
            raise unittest.SkipTest

        self.be_strict()

        self.assertRegex(self.only_problem(case_of(body)), r"(?s)was skipped, but .*boom")

    def test_only_the_newest_folders_of_a_test_are_kept_from_earlier_runs(self):
        class Case(LightkeeperTestCase):
            test_it = logs("boom")

        for _ in range(7):
            self.only_problem(Case)
        (owner,) = self.folder.glob(".lightkeeper/reports/*")
        earlier = sorted(owner.iterdir())
        self.assertEqual(len(earlier), 7)
        for folder in earlier:
            os.utime(folder, (0, 0))

        self.only_problem(Case)

        self.assertEqual(sorted(owner.iterdir())[:-1], earlier[-4:])
