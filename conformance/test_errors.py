"""What the server logs. Each test allows or clears what it causes, or else it would fail."""

from lightkeeper import Capability, Phase, Severity, assert_that, eventually, requires, wait_until

from .scenario import FixtureScenario


class ErrorsTest(FixtureScenario):
    def logged(self):
        return [entry for entry in self.server.errors.captured() if entry.phase is Phase.TEST]

    def assert_fails_the_test(self, text):
        self.assertRaisesRegex(AssertionError, text, assert_that(self.server).has_no_errors)
        self.server.errors.allow(text)
        assert_that(self.server).has_no_errors()

    def test_a_test_starts_with_nothing_logged(self):
        self.assertEqual(self.logged(), [])

    def test_an_error_has_its_logger_thread_and_trace(self):
        self.server.execute_command("fixture error Disk on fire")

        (entry,) = self.logged()
        self.assertIs(entry.severity, Severity.ERROR)
        self.assertIn("Disk on fire", entry.message)
        self.assertIn("Fixture", entry.logger_name)
        self.assertTrue(entry.thread_name)
        self.assertEqual(entry.throwable_class, "java.lang.IllegalStateException")
        self.assertEqual(entry.throwable_message, "the cause")
        self.assertIn("fixture.Faults", "".join(entry.stack_trace))
        self.assert_fails_the_test("Disk on fire")

    def test_a_bare_warning_is_kept_and_fails_nothing(self):
        self.server.execute_command("fixture warn Running low")

        (entry,) = self.logged()
        self.assertEqual((entry.severity, entry.throwable_class, entry.fails_test), (Severity.WARNING, None, False))
        assert_that(self.server.errors).has_no_errors().no.has_no_warnings()

    @requires(Capability.BUKKIT)
    def test_the_servers_failure_to_fetch_mojangs_keys_is_only_a_warning(self):
        self.server.execute_command("fixture error-on-thread Yggdrasil Key Fetcher")

        (entry,) = self.logged()
        self.assertEqual((entry.severity, entry.fails_test), (Severity.WARNING, False))

        self.server.execute_command("fixture error-on-thread Shop Key Fetcher")
        self.assert_fails_the_test("No route")

    @requires(Capability.BUKKIT)
    def test_the_servers_failure_to_fetch_a_skin_is_only_a_warning(self):
        self.server.execute_command("fixture warn-as com.mojang.authlib.yggdrasil.SessionService No route")
        self.server.execute_command("fixture warn-as shop.Skins No route")

        self.assertEqual(
            [(entry.severity, entry.fails_test) for entry in self.logged()],
            [(Severity.WARNING, False), (Severity.WARNING, True)],
        )
        self.server.errors.allow("shop.Skins")

    @requires(Capability.BUKKIT)
    def test_a_tasks_exception_is_an_error_though_the_server_only_warns_of_it(self):
        self.server.execute_command("fixture warn-as Shop Task #7 for Shop v1 generated an exception")

        self.assert_fails_the_test("Task #7")

    def test_information_is_not_kept(self):
        self.server.execute_command("fixture info All is well")

        self.assertEqual(self.logged(), [])

    def test_a_cleared_error_is_gone(self):
        self.server.execute_command("fixture error Forget me")

        self.server.errors.clear()

        self.assertEqual(self.logged(), [])

    def test_a_printed_stack_trace_fails_the_test(self):
        self.server.execute_command("fixture print-trace Swallowed")

        self.assertEqual([entry.fails_test for entry in self.logged()], [True])
        self.assert_fails_the_test("Swallowed")

    def test_a_command_that_throws_fails_the_test_and_keeps_its_player(self):
        player = self.bots.join().execute_command("fixture throw Bad command")

        self.assert_fails_the_test("Bad command")
        self.assertEqual(self.replies(player, "fixture echo Still here"), ["Still here"])

    def test_a_task_that_throws_fails_the_test(self):
        self.server.execute_command("fixture throw-in-task Bad task")

        self.assert_fails_the_test("Bad task")

    def test_many_warnings_hide_no_later_error(self):
        self.server.execute_command("fixture flood 1500")
        self.server.execute_command("fixture error The real trouble")

        self.assert_fails_the_test("The real trouble")

    def test_many_allowed_errors_fail_nothing_and_hide_no_other(self):
        self.server.errors.allow("Noise")
        self.server.execute_command("fixture errors 1001")
        assert_that(self.server).has_no_errors()

        self.server.execute_command("fixture error The real trouble")

        self.assert_fails_the_test("The real trouble")

    def test_an_exception_that_reaches_no_log_is_reported_once(self):
        for verb in "print-trace-to-stdout", "throw-in-discarded-future", "throw-in-discarded-chain":
            with self.subTest(verb):
                self.server.errors.clear()
                self.server.execute_command(f"fixture {verb} Hidden")

                wait_until(self.logged)

                self.assertEqual([(e.throwable_message, e.fails_test) for e in self.logged()], [("Hidden", True)])
        self.server.errors.clear()

    def test_a_threads_own_handler_runs_and_hides_nothing(self):
        player = self.bots.join().execute_command("fixture throw-into-own-handler Hidden")

        eventually(lambda: assert_that(player).received_message("Handled"))

        self.assert_fails_the_test("Hidden")

    def test_a_future_whose_exception_is_handled_fails_nothing(self):
        self.server.execute_command("fixture throw-in-handled-chain Handled")

        self.server.wait_until_idle()

        self.assertEqual(self.logged(), [])

    def test_the_server_booted_cleanly(self):
        assert_that(self.server).booted_cleanly()
