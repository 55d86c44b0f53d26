"""What fails a test, and that it is reported once."""

import unittest

import lightkeeper
from lightkeeper import InvalidArgumentError, LightkeeperTestCase, ServerUnavailableError, StartupError
from lightkeeper.scope import open_scopes
from tests.case.scripted import OnScriptedBackend


def case_of(body, **members):
    return type("Case", (LightkeeperTestCase,), {"test_it": body, "__module__": __name__, **members})


def logs(text):
    return lambda case: case.server.execute_command(f"error {text}") and None


class LoggedErrorTest(OnScriptedBackend):
    def test_an_error_fails_the_test(self):
        ((_, trace),) = self.run_cases(case_of(logs("boom"))).failures
        self.assertRegex(trace, r"^AssertionError: the server logged an error\n  ERROR boom\nIf that is expected")

    def test_many_errors_are_counted_and_cut_short(self):
        def body(case):
            for number in range(8):
                logs(number)(case)

        self.assertRegex(self.only_problem(case_of(body)), r"(?s)logged 8 errors.*ERROR 4\n  and 3 more")

    def test_warnings_and_allowed_errors_pass(self):
        self.configure("allow_errors = ['noisy']")

        def body(case):
            for command in ("warn low disk", "error noisy library", "error boom"):
                case.server.execute_command(command)
            case.server.errors.allow("boom")

        self.passes(case_of(body))
        self.only_problem(case_of(logs("boom")))

    def test_a_failing_test_is_reported_once_with_the_error_beside_it(self):
        def body(case):
            logs("cause")(case)
            case.fail("effect")

        trace = self.only_problem(case_of(body, tearDown=logs("later")))
        self.assertIn("AssertionError: effect\nthe server logged an error\n  ERROR cause", trace)
        self.assertEqual(1, trace.count('File "'))
        self.assertEqual("", self.notices.getvalue())

    def test_a_skipped_test_stays_skipped(self):
        def body(case):
            logs("boom")(case)
            case.skipTest("not today")

        with self.assertWarnsRegex(lightkeeper.LightkeeperWarning, r"(?s)test_it was skipped, but .*ERROR boom"):
            self.assertEqual(1, len(self.passes(case_of(body)).skipped))

    def test_an_error_can_be_the_expected_failure(self):
        with self.assertWarnsRegex(lightkeeper.LightkeeperWarning, r"(?s)failed as expected, but .*ERROR later"):
            result = self.passes(case_of(unittest.expectedFailure(logs("boom")), tearDown=logs("later")))
        self.assertEqual(1, len(result.expectedFailures))
        self.assertFalse((self.folder / ".lightkeeper").exists())

    def test_errors_from_every_part_of_a_passing_test_count(self):
        def quit_handler(case):
            case.bots.join()
            self.gateway.on_quit = "error boom"

        for part, case in {
            "setUp": case_of(lambda case: None, setUp=logs("boom")),
            "tearDown": case_of(lambda case: None, tearDown=logs("boom")),
            "cleanup": case_of(lambda case: case.addCleanup(logs("boom"), case)),
            "quit": case_of(quit_handler),
        }.items():
            with self.subTest(part):
                self.assertIn("ERROR boom", self.only_problem(case))

    def test_a_test_that_uses_only_its_classs_handles_is_checked(self):
        def set_up_class(cls):
            cls.kept = cls.server

        case = case_of(
            lambda case: case.kept.execute_command("error boom") and None, setUpClass=classmethod(set_up_class)
        )
        self.assertIn("ERROR boom", self.only_problem(case))

    def test_errors_outside_tests_are_printed_once_and_stay_readable(self):
        self.backend.at_boot = "error at boot"
        seen = []

        def body(case):
            seen.append([(entry.phase, entry.message) for entry in case.server.errors.captured()])

        self.passes(case_of(body, test_too=body, setUpClass=classmethod(logs("in class"))))
        self.assertEqual([[("boot", "at boot"), ("between tests", "in class")]] * 2, seen)
        self.assertEqual(
            ["ERROR (boot) at boot", "ERROR (between tests) in class"],
            [line.partition("any test: ")[2] for line in self.notices.getvalue().splitlines()],
        )


class UnittestTest(OnScriptedBackend):
    def test_a_subtest_is_explained_and_the_test_is_not_failed_again(self):
        def body(case):
            for number in range(3):
                with case.subTest(number=number):
                    logs(f"boom{number}")(case)
                    case.assertNotEqual(1, number)

        ((test, trace),) = self.run_cases(case_of(body)).failures
        self.assertIn("number=1", test.id())
        self.assertRegex(trace, r"(?s)1 == 1\n.*boom1.*diagnostics: ")

    def test_a_skipped_subtest_does_not_excuse_an_error(self):
        def body(case):
            with case.subTest():
                case.skipTest("part")
            logs("boom")(case)

        self.assertIn("ERROR boom", self.only_problem(case_of(body)))

    def test_running_cleanups_early_does_not_end_the_test(self):
        def body(case):
            case.bots.join("Alex")
            case.doCleanups()
            case.assertEqual({"Alex"}, self.gateway.online)

        self.passes(case_of(body))

    def test_a_test_that_nothing_would_run_is_refused(self):
        async def coroutine(case):
            pass

        def generator(case):
            yield

        async def both(case):
            yield

        for body in (coroutine, generator, both):
            case = type("Case", (LightkeeperTestCase,), {"test_it": body})
            self.assertIn("would never run", self.only_problem(case))

    def test_async_tests_are_checked_or_refused(self):
        class Case(LightkeeperTestCase, unittest.IsolatedAsyncioTestCase):
            async def test_it(self):
                logs("boom")(self)

        self.assertIn("ERROR boom", self.only_problem(Case))
        with self.assertRaisesRegex(InvalidArgumentError, "before IsolatedAsyncioTestCase"):
            type("Case", (unittest.IsolatedAsyncioTestCase, LightkeeperTestCase), {})

    def test_debug_raises_and_cleans_up(self):
        def body(case):
            case.bots.join()
            logs("boom")(case)

        for case in (case_of(body), case_of(lambda case: None, tearDown=body)):
            with self.assertRaisesRegex(AssertionError, "ERROR boom"):
                case("test_it").debug()
            self.assertEqual((set(), []), (self.gateway.online, open_scopes[1:]))

    def test_an_interrupt_passes_through_without_asking_the_server(self):
        def body(case):
            case.bots.join("Alex")
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            case_of(body)("test_it").run()
        self.assertEqual(({"Alex"}, []), (self.gateway.online, open_scopes[1:]))


class PluginTest(OnScriptedBackend):
    def test_plugins_are_loaded_for_each_test(self):
        loads = []

        def body(case):
            case.assertEqual([loads.append], self.gateway.loaded)

        self.passes(case_of(body, test_too=body, plugins=[loads.append]))
        self.assertEqual((2, []), (len(loads), self.gateway.loaded))

    def test_plugins_that_are_set_in_set_up_are_refused(self):
        case = case_of(lambda case: None, setUp=lambda case: setattr(case, "plugins", [repr]))
        self.assertIn("self.plugins is too late", self.only_problem(case))

    def test_a_plugin_that_raises_unloads_those_before_it(self):
        case = case_of(lambda case: None, plugins=[repr, lambda platform: 1 / 0])
        self.assertIn("ZeroDivisionError", self.only_problem(case))
        self.assertEqual([], self.gateway.loaded)

    def test_anything_but_a_list_of_callables_is_refused(self):
        for plugins in (["shop.jar"], len):
            with self.subTest(plugins):
                self.assertIn("must be a list", self.only_problem(case_of(lambda case: None, plugins=plugins)))
        with self.assertRaises(InvalidArgumentError):
            lightkeeper.start(plugins=["shop.jar"])


class StartTest(OnScriptedBackend):
    def test_blocks_share_the_server_and_clean_up(self):
        for _ in range(2):
            with lightkeeper.start(plugins=[repr]) as session:
                session.bots.join("Alex")
                self.assertEqual(({"Alex"}, [repr]), (self.gateway.online, self.gateway.loaded))
        self.assertEqual((set(), [], 1), (self.gateway.online, self.gateway.loaded, self.backend.attempts))

    def test_a_fresh_block_closes_its_server(self):
        for options in ({"fresh": True}, {"overlay": "."}):
            with lightkeeper.start(**options):
                self.assertTrue(self.gateway.running)
            self.assertFalse(self.gateway.running)
        self.assertEqual([self.folder], self.gateway.overlays)

    def test_it_raises_for_an_error_or_a_death(self):
        for command, raised in (("error boom", AssertionError), ("die boom", ServerUnavailableError)):
            with self.subTest(command), self.assertRaisesRegex(raised, "boom"), lightkeeper.start() as session:
                session.server.execute_command(command)

    def test_the_blocks_own_exception_wins(self):
        with self.assertRaises(KeyError) as caught, lightkeeper.start() as session:
            session.server.execute_command("error boom")
            raise KeyError("mine")
        self.assertRegex(caught.exception.__notes__[0], r"(?s)ERROR boom.*diagnostics: ")

    def test_an_inner_block_does_not_hide_an_earlier_error(self):
        with self.assertRaisesRegex(AssertionError, "boom"), lightkeeper.start() as session:
            session.server.execute_command("error boom")
            with lightkeeper.start():
                pass

    def test_a_server_that_does_not_start_leaves_no_scope(self):
        self.backend.refusal = StartupError("no")
        with self.assertRaises(StartupError), lightkeeper.start():
            self.fail()
        self.assertEqual([], open_scopes[1:])
