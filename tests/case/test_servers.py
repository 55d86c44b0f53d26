"""Which server a test gets."""

import unittest

from lightkeeper import (
    LightkeeperTestCase,
    StartupError,
)
from lightkeeper.lifecycle.run import current_run
from tests.case.scripted import OnScriptedBackend


def three_tests(seen):
    class Case(LightkeeperTestCase):
        def test_a(self):
            seen.append(self.server.directory.name)

        test_b = test_c = test_a

    return Case


class SharedServerTest(OnScriptedBackend):
    def test_one_server_serves_every_class_and_closes_with_the_run(self):
        seen = []
        self.passes(three_tests(seen), three_tests(seen))
        self.assertEqual(["server1"] * 6, seen)
        self.assertIsNone(self.gateway.kept)
        current_run().close()
        self.assertIs(False, self.gateway.kept)

    def test_a_test_that_touches_no_facet_starts_nothing(self):
        class Case(LightkeeperTestCase):
            def test_it(self):
                pass

        self.passes(Case)
        self.entry_points.assert_not_called()

    def test_reading_a_facet_outside_a_run_starts_nothing(self):
        with self.assertRaisesRegex(AttributeError, r"bots works only while .*lightkeeper\.start"):
            _ = three_tests([]).bots
        self.assertEqual(0, self.backend.attempts)

    def test_bots_end_with_their_test_or_class_without_super(self):
        online = []
        outer = self

        class Case(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                cls.bots.join("Class")
                cls.addClassCleanup(lambda: cls.bots.join("Late"))

            def setUp(self):
                self.bots.join(self.id()[-6:])

            def test_a(self):
                online.append(sorted(outer.gateway.online))

            test_b = test_a

            @classmethod
            def tearDownClass(cls):
                online.append(sorted(outer.gateway.online))

        self.passes(Case)
        self.assertEqual([["Class", "test_a"], ["Class", "test_b"], ["Class"]], online)
        self.assertEqual(set(), self.gateway.online)

    def test_a_mixin_after_the_base_keeps_its_class_fixture(self):
        calls = []

        class Base(LightkeeperTestCase):
            pass

        class Mixin(unittest.TestCase):
            @classmethod
            def setUpClass(cls):
                super().setUpClass()
                calls.append(cls.server.kind)

        class Case(Base, Mixin):
            def test_it(self):
                pass

        self.passes(Case)
        self.assertEqual(["scripted"], calls)

    def test_a_failing_class_fixture_is_explained_and_cleaned_up(self):
        class Case(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                cls.bots.join("Class")
                raise KeyError("arena")

            def test_it(self):
                pass

        self.assertRegex(self.only_problem(Case), r"(?s)'arena'\nlast messages to Class: 'Welcome'\nseed.*setUpClass-")
        self.assertEqual(set(), self.gateway.online)

    def test_a_server_left_stopped_is_started_again(self):
        class Case(LightkeeperTestCase):
            def test_a(self):
                self.server.stop()

            def test_b(self):
                self.assertTrue(self.server.is_running())

        self.passes(Case)
        self.assertEqual(1, self.backend.attempts)

    def test_a_server_left_unable_to_start_is_replaced(self):
        outer = self

        class Case(LightkeeperTestCase):
            def test_a(self):
                self.server.stop()
                outer.gateway.start_error = StartupError("config.yml is broken")

            def test_b(self):
                self.assertEqual("server2", self.server.directory.name)

        self.passes(Case)
        self.assertIn("config.yml is broken", self.notices.getvalue())
        self.assertTrue(self.backend.gateways[0].kept)


class DeathTest(OnScriptedBackend):
    def test_an_unnoticed_death_fails_that_test_alone(self):
        class Case(LightkeeperTestCase):
            plugins = [lambda platform: None]

            def test_a(self):
                self.server.execute_command("die out of memory")

            def test_b(self):
                self.assertEqual("server2", self.server.directory.name)

        ((name, trace),) = self.problems(Case)
        self.assertEqual("Case.test_a", name)
        self.assertIn("ServerUnavailableError: the server died: out of memory", trace)
        self.assertTrue(self.backend.gateways[0].kept)
        self.assertEqual("", self.notices.getvalue())

    def test_a_death_is_told_once_beside_whatever_the_test_raised(self):
        class Case(LightkeeperTestCase):
            def test_noticed(self):
                self.server.execute_command("die " + "first")
                self.bots.join()

            def test_other(self):
                self.server.execute_command("die " + "second")
                self.fail("no reply")

        noticed, other = self.problems(Case)
        self.assertEqual(1, noticed[1].count("the server died: first"))
        self.assertIn("no reply\nthe server died: second", other[1])

    def test_a_death_is_not_an_expected_failure(self):
        class Case(LightkeeperTestCase):
            @unittest.expectedFailure
            def test_it(self):
                self.server.execute_command("die now")
                self.bots.join()

        self.assertIn("the server died: now", self.only_problem(Case))

    def test_a_death_between_tests_is_printed_and_fails_nothing(self):
        self.passes(three_tests([]))
        self.gateway.execute_command("die idle")
        seen = []
        self.passes(three_tests(seen))
        self.assertEqual(["server2"] * 3, seen)
        self.assertIn("went down outside any test: the server died: idle", self.notices.getvalue())

    def test_a_class_gets_the_new_server_too(self):
        seen = []

        class Case(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                cls.bots.join()

            def test_a(self):
                self.server.execute_command("die now")

            def test_b(self):
                pass

            @classmethod
            def tearDownClass(cls):
                seen.append(cls.server.directory.name)

        self.only_problem(Case)
        self.assertEqual(["server2"], seen)


class SetupErrorTest(OnScriptedBackend):
    def test_it_is_shown_in_full_once_and_not_tried_again(self):
        self.backend.refusal = StartupError("Shop did not load\n  at Shop.java:7")
        first, *later = [trace for _, trace in self.problems(three_tests([]))]
        self.assertIn("Shop.java:7", first)
        self.assertEqual(2, len(later))
        for trace in later:
            self.assertEqual(1, trace.count('File "'))
            self.assertTrue(trace.endswith("because of the StartupError shown earlier: Shop did not load\n"), trace)
        self.assertEqual(1, self.backend.attempts)
        self.assertFalse((self.folder / ".lightkeeper").exists())

    def test_it_is_not_an_expected_failure(self):
        self.backend.refusal = StartupError("Shop did not load")

        class Case(LightkeeperTestCase):
            @unittest.expectedFailure
            def test_it(self):
                self.bots.join()

        self.assertIn("Shop did not load", self.only_problem(Case))

    def test_bad_settings_fail_each_class(self):
        self.configure("sever = 'fake'")
        result = self.run_cases(three_tests([]), three_tests([]))
        first, second = (trace for _, trace in result.errors)
        self.assertIn("SettingsError", first)
        self.assertIn("shown earlier", second)

    def test_bad_settings_fail_a_test_that_is_run_alone(self):
        self.configure("sever = 'fake'")
        self.assertIn("'sever'", three_tests([])("test_a").run().errors[0][1])

    def test_a_missing_backend_is_named(self):
        self.entry_points.return_value = []
        self.assertIn("no backend named 'minestom'", self.problems(three_tests([]))[0][1])
