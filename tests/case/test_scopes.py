"""Sessions, waits, steps, warnings and Hypothesis's examples, on the fake backend."""

import re
import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import lightkeeper
from lightkeeper import (
    InvalidArgumentError,
    LightkeeperWarning,
    PlayerUnavailableError,
    UnsupportedError,
    assert_that,
    consistently,
    eventually,
)
from lightkeeper.settings import Settings
from lightkeeper.values.suspicion import warn
from lightkeeper_doubles.backend import FakeBackend
from tests.case.pytest_samples.faulty import faulty
from tests.case.scripted import OnScriptedBackend
from tests.case.test_diagnostics import folder_in
from tests.case.test_verdicts import case_of
from tests.optional import needs


class OnFakeBackend(OnScriptedBackend):
    def _make_backend(self, settings):
        return FakeBackend(Settings(server="fake"))


class SessionTest(OnFakeBackend):
    def test_it_offers_the_four_facets_and_nothing_else(self):
        with lightkeeper.start() as session:
            self.assertIsInstance(session, lightkeeper.Session)
            self.assertEqual(["bots", "events", "server", "worlds"], [name for name in dir(session) if name[0] != "_"])
            self.assertRegex(session.server.version, r"^\d+\.\d+")
            self.assertRaises(UnsupportedError, lambda: session.server.port)

    def test_it_raises_once_its_block_has_ended_even_inside_another(self):
        with lightkeeper.start() as ended:
            bots, server, world, alex = ended.bots, ended.server, ended.worlds.main(), ended.bots.join("Alex")
        with lightkeeper.start() as session:
            for use in (
                lambda: ended.bots,
                bots.join,
                server.current_tick,
                server.errors.clear,
                world.snapshot,
                alex.rejoin,
            ):
                self.assertRaisesRegex(InvalidArgumentError, "session has ended", use)
            self.assertRaises(PlayerUnavailableError, alex.chat, "Hello")
            session.bots.join("Alex")

    def test_what_it_makes_belongs_to_the_innermost_block_on_its_server(self):
        with lightkeeper.start() as outer:
            with lightkeeper.start():
                short = outer.bots.join()
            with lightkeeper.start(fresh=True):
                long = outer.bots.join()
            self.assertEqual((False, True), (short.is_online(), long.is_online()))

    def test_a_wait_lets_time_pass_on_every_server(self):
        with lightkeeper.start() as first, lightkeeper.start(fresh=True) as second:
            consistently(lambda: True, ticks=50)
            self.assertEqual([50, 50], [each.server.current_tick() for each in (first, second)])
            eventually(lambda: first.server.current_tick() == 60)

    def test_a_test_case_may_keep_a_handle_for_a_later_test(self):
        kept = []

        def body(case):
            kept.append(case.worlds.main())
            kept[0].snapshot()

        self.passes(case_of(body, test_too=body))


class StepsTest(OnFakeBackend):
    def test_the_timeline_has_each_call_with_its_line_ticks_and_result(self):
        def body(case):
            alex = case.bots.join("Alex").execute_command("divide 1")
            eventually(alex.health)
            case.server.wait_ticks(5)
            assert_that(alex).no.received_message("1")

        folder = folder_in(self.only_problem(case_of(body, plugins=[faulty])))
        first = body.__code__.co_firstlineno
        lines = [line[13:] for line in (folder / "timeline.txt").read_text().splitlines()]
        lines = [re.sub(r"(?<=\.py:)\d+", lambda number: str(int(number[0]) - first), line) for line in lines]
        self.assertEqual(
            [
                "bots.join('Alex') -> Alex  [test_scopes.py:1, ticks 1 to 2]",
                "Alex.execute_command('divide 1')  [test_scopes.py:1, ticks 2 to 3]",
                "    Alex receives the message '1'",
                "eventually(Alex.health) -> 20.0  [test_scopes.py:2, tick 3]",
                "server.wait_ticks(5)  [test_scopes.py:3, ticks 3 to 8]",
                "assert_that(Alex).no.received_message('1') -> raised AssertionError: "
                'expected Alex not to have received a message with "1"  [test_scopes.py:4, tick 8]',
            ],
            lines,
        )

    def test_an_error_of_ours_ends_at_the_users_line(self):
        trace = self.only_problem(case_of(lambda case: case.bots.join().wait_for_menu(0)))
        self.assertEqual([Path(__file__).name], re.findall(r'File ".*?(\w+\.py)"', trace)[-1:])
        self.assertIn("\nlightkeeper.WaitTimeoutError: ", trace)


class WarningTest(OnFakeBackend):
    def test_it_is_shown_once_at_the_users_line(self):
        with warnings.catch_warnings(record=True, action="always") as shown:
            self.passes(case_of(suspect := lambda case: warn("odd"), test_too=suspect))
        self.assertEqual([(LightkeeperWarning, __file__)], [(each.category, each.filename) for each in shown])

    def test_under_strict_it_fails_each_test_and_class_fixture(self):
        self.configure("strict = true")
        result = self.run_cases(case_of(suspect := lambda case: warn("odd"), test_too=suspect))
        self.assertEqual(2, len(result.failures))
        self.assertRegex(result.failures[1][1], r"odd \(at .*test_scopes.py:\d+\)\nWith strict")
        self.assertIn("odd", self.only_problem(case_of(lambda case: None, setUpClass=classmethod(suspect))))


@needs(find_spec("hypothesis"), "Hypothesis")
class HypothesisTest(OnFakeBackend):
    @classmethod
    def setUpClass(cls):
        import_module("hypothesis")  # It reads the entry points, which setUp replaces.

    def case(self, body, most=1000, members=(), **options):
        from hypothesis import given, settings, strategies

        test = settings(derandomize=True, database=None, max_examples=20, **options)(
            given(number=strategies.integers(0, most))(body)
        )
        return case_of(test, **{"plugins": [faulty], **dict(members)})

    def test_a_logged_error_fails_its_example_and_is_shrunk(self):
        trace = self.only_problem(
            self.case(lambda self, number: self.bots.join("Alex").execute_command(f"divide {number}") and None)
        )
        self.assertRegex(trace, r"(?s)logged an error.*number=10,")
        folder = folder_in(trace)
        self.assertEqual(["divide 10"], re.findall(r"divide \d+", (folder / "timeline.txt").read_text()))
        self.assertIn("ZeroDivisionError", (folder / "server-errors.txt").read_text())

    def test_an_example_that_is_discarded_still_answers_for_its_errors(self):
        from hypothesis import assume

        def body(self, number):
            self.bots.join().execute_command(f"divide {number}")
            assume(number < 10)

        self.assertIn("logged an error", self.only_problem(self.case(body)))

    def test_each_example_loads_the_plugins_anew_unless_set_up_has_used_them(self):
        for set_up, loads_in_all in ((lambda case: None, 3), (lambda case: case.bots.join(), 1)):
            loads = []
            self.passes(self.case(lambda self, number: None, 1, {"plugins": [loads.append], "setUp": set_up}))
            self.assertEqual(loads_in_all, len(loads))

    def test_a_failure_says_so_if_the_plugins_were_not_loaded_anew(self):
        for set_up, kept in ((lambda case: None, False), (lambda case: case.bots.join(), True)):
            trace = self.only_problem(self.case(lambda self, number: self.fail(), 0, {"setUp": set_up}))
            self.assertEqual(kept, "\nthe plugins have kept their state" in trace, trace)

    def test_the_bots_of_set_up_stay(self):
        def body(self, number):
            self.host.chat("Hello")

        self.passes(self.case(body, members={"setUp": lambda case: setattr(case, "host", case.bots.join())}))

    def test_the_server_is_up_before_a_deadline_runs_and_only_a_chosen_deadline_applies(self):
        from hypothesis import settings

        deadlines = []

        def body(self, number):
            deadlines.append((settings.default.deadline, outer.entry_points.called))

        outer = self
        self.passes(self.case(body, 0, {"plugins": []}, parent=settings.get_profile("default")))
        self.passes(self.case(body, 0, {"plugins": []}, deadline=60_000))
        self.assertEqual([(None, False), (60, True)], [(each and each.seconds, up) for each, up in deadlines])
