"""Failures that come after a test's last action, or that end the server. Each test here runs a small run of its own."""

import io
import unittest
from contextlib import redirect_stderr

import lightkeeper
from lightkeeper import Capability, LightkeeperTestCase, assert_that, fresh_server, requires


def commands(*lines):
    def test(case):
        for line in lines:
            case.server.execute_command(line)

    return test


class RunTest(unittest.TestCase):
    def failures(self, **tests):
        """Run the tests in the order of their names, and give the report of each that fails."""
        case = type("Case", (LightkeeperTestCase,), {"__module__": __name__, **tests})
        with redirect_stderr(io.StringIO()):
            result = unittest.TextTestRunner(io.StringIO()).run(unittest.TestLoader().loadTestsFromTestCase(case))
        return {test.id().rpartition(".")[2]: report for test, report in result.failures + result.errors}

    def only_failure(self, **tests):
        (failure,) = self.failures(**tests).items()
        return "\n".join(failure)

    def require(self, capability):
        with lightkeeper.start() as session:
            if capability not in session.server.capabilities:
                self.skipTest(f"the server lacks {capability}")

    def test_the_first_tick_is_part_of_the_boot(self):
        @fresh_server(overlay="first-tick")
        def boots(case):
            assert_that(case.server).has_no_errors().booted_cleanly()

        self.assertRegex(self.only_failure(test_a=boots), r"(?s)expected .* to have booted cleanly.*First tick")

    def test_a_late_task_names_the_test_that_scheduled_it(self):
        report = self.only_failure(
            test_a=commands("fixture throw-later Late"), test_b=lambda case: case.server.wait_ticks(45) and None
        )

        self.assertRegex(report, r"(?s)^test_b\n.*scheduled during Case\.test_a\..*IllegalStateException: Late")

    def test_a_late_task_of_the_last_test_fails_the_run(self):
        report = self.only_failure(test_a=commands("fixture throw-later Late", "fixture throw-in-timer Timed"))

        self.assertRegex(report, r"^tearDownRun")
        for text in "Late", "Timed":
            self.assertRegex(report, rf"Case\.test_a\.\n.*IllegalStateException: {text}")

    def test_a_late_task_of_a_bukkit_runnable_fails_the_run(self):
        self.require(Capability.BUKKIT)

        report = self.only_failure(test_a=commands("fixture throw-in-bukkit-runnable Late"))

        self.assertRegex(report, r"(?s)^tearDownRun.*scheduled during Case\.test_a.*Late")

    def test_a_late_error_that_its_test_allowed_does_not_fail_the_run(self):
        def allows(case):
            case.server.errors.allow("Late")
            case.server.execute_command("fixture throw-later Late")

        self.assertEqual(self.failures(test_a=allows), {})

    def test_a_stop_has_its_players_online_and_its_exception_counts(self):
        def stops(case):
            case.bots.join().execute_command("fixture throw-at-stop Unsaved")
            case.server.stop()

        self.assertIn("IllegalStateException: Unsaved with 1 online", self.only_failure(test_a=stops))

    def test_an_exit_code_at_a_stop_counts(self):
        def stops(case):
            case.server.execute_command("fixture exit-at-stop")
            case.server.stop()

        self.assertIn("exited with code 7 while it was stopping", self.only_failure(test_a=stops))

    def test_an_exit_is_named_with_its_caller(self):
        report = self.only_failure(test_a=lambda case: case.bots.join().execute_command("fixture exit") and None)

        self.assertRegex(report, r"System\.exit was called:\n +at .*fixture\.Faults")

    def test_a_full_heap_is_named(self):
        self.assertIn("the server ran out of memory", self.only_failure(test_a=commands("fixture hoard")))

    def test_a_reload_is_named(self):
        self.require(Capability.BUKKIT)

        self.assertIn("It was reloaded", self.only_failure(test_a=commands("reload", "reload confirm")))

    def test_a_disabled_plugin_fails_a_test_that_does_not_check_it_and_the_next_has_it_again(self):
        def checks(case):
            case.server.execute_command("fixture disable", check=True)
            assert_that(case.server).plugin("Fixture").is_disabled()

        self.require(Capability.BUKKIT)

        report = self.only_failure(test_a=commands("fixture disable"), test_b=checks)

        self.assertRegex(report, r"(?s)^test_a\n.*the plugin Fixture has been disabled")


@requires(Capability.MINESTOM)
class BundledCodeTest(LightkeeperTestCase):
    def take_messages(self):
        entries = [entry for entry in self.server.errors.captured() if entry.fails_test]
        self.server.errors.clear()
        return [entry.throwable_message or entry.message for entry in entries]

    def test_log4j_and_tinylog_are_watched(self):
        java = self.server.java

        java.type("org.apache.logging.log4j.LogManager").getLogger("shop").error("From Log4j")
        java.type("org.tinylog.Logger").error("From {}", "tinylog")

        self.assertEqual(self.take_messages(), ["From Log4j", "From tinylog"])

    def test_a_plugins_exception_handler_runs_and_hides_nothing(self):
        manager = self.server.java.type("net.minestom.server.MinecraftServer").getExceptionManager()
        self.addCleanup(manager.setExceptionHandler, manager.getExceptionHandler())
        self.server.execute_command("fixture swallow-exceptions")

        self.server.execute_command("fixture throw-in-task Hidden")

        self.assertEqual(self.take_messages(), ["Hidden"])
        assert_that(self.server).has_output("Swallowed", count=1)
