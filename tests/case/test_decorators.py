"""`@fresh_server` and `@requires`."""

from lightkeeper import Capability, InvalidArgumentError, LightkeeperTestCase, fresh_server, requires
from tests.case.scripted import OnScriptedBackend
from tests.case.test_servers import three_tests


class FreshServerTest(OnScriptedBackend):
    def test_a_method_gets_its_own_and_the_shared_one_lives_on(self):
        seen = []

        class Case(three_tests(seen)):
            @fresh_server
            def test_b(self):
                seen.append(self.server.directory.name)

        self.passes(Case)
        self.assertEqual(["server1", "server2", "server1"], seen)
        self.assertEqual([None, False], [gateway.kept for gateway in self.backend.gateways])

    def test_on_a_class_each_test_gets_its_own(self):
        seen = []
        self.passes(fresh_server(three_tests(seen)))
        self.assertEqual(["server1", "server2", "server3"], seen)

    def test_a_class_that_sets_its_server_up_shares_it(self):
        seen = []

        @fresh_server()
        class Case(three_tests(seen)):
            @classmethod
            def setUpClass(cls):
                cls.bots.join()

        self.passes(Case, three_tests(seen))
        self.assertEqual(["server1"] * 3 + ["server2"] * 3, seen)
        self.assertIs(False, self.backend.gateways[0].kept)

    def test_overlays_stack_from_the_class_to_the_method(self):
        (self.folder / "a").mkdir()
        (self.folder / "b").mkdir()

        @fresh_server(overlay="a")
        class Case(LightkeeperTestCase):
            @fresh_server(overlay=self.folder / "b")
            def test_it(self):
                self.bots.join()

        self.passes(Case)
        self.assertEqual([self.folder / "a", self.folder / "b"], self.gateway.overlays)

    def test_a_missing_overlay_fails_only_the_tests_that_use_it(self):
        class Case(three_tests([])):
            @fresh_server(overlay="nowhere")
            def test_a(self):
                self.bots.join()

        self.assertIn(f"{self.folder / 'nowhere'} is not a folder", self.only_problem(Case))

    def test_a_folder_given_without_its_keyword_is_refused(self):
        with self.assertRaisesRegex(InvalidArgumentError, "overlay='hard'"):
            fresh_server("hard")

    def test_while_debugging_one_server_runs_at_a_time(self):
        self.configure("debug = true\ndebug_port = 5099")
        running = []
        outer = self

        class Case(LightkeeperTestCase):
            def test_a(self):
                self.bots.join()
                running.append([gateway.running for gateway in outer.backend.gateways])

            @fresh_server
            def test_b(self):
                self.test_a()

            test_c = test_a

        self.passes(Case)
        self.assertEqual([[True], [False, True], [True, False]], running)
        self.assertIn("127.0.0.1:5099", self.notices.getvalue())


class SkipTest(OnScriptedBackend):
    def test_a_lacking_capability_skips_with_the_reason(self):
        class Case(LightkeeperTestCase):
            @requires(Capability.RESTART)
            def test_has(self):
                pass

            @requires("menus", Capability.RESTART)
            @requires(Capability.BUKKIT)
            @fresh_server
            def test_lacks(self):
                self.fail()

        ((test, reason),) = self.passes(Case).skipped
        self.assertTrue(test.id().endswith("test_lacks"))
        self.assertEqual("the scripted backend lacks Capability.BUKKIT, Capability.MENUS", reason)
        self.assertEqual(1, self.backend.attempts)

    def test_a_class_skips_each_test_and_runs_no_fixture(self):
        @requires(Capability.MENUS)
        class Case(three_tests([])):
            @classmethod
            def setUpClass(cls):
                raise AssertionError

            tearDownClass = setUpClass

        self.assertEqual(3, len(self.passes(Case).skipped))

    def test_the_skip_setting_starts_nothing(self):
        self.configure("skip = true")
        self.assertEqual(3, len(self.passes(three_tests([])).skipped))
        self.assertEqual(0, self.backend.attempts)

    def test_misuse_is_refused(self):
        for arguments in ((), (lambda: None,), ("menu",)):
            with self.subTest(arguments), self.assertRaisesRegex(InvalidArgumentError, "capability"):
                requires(*arguments)
