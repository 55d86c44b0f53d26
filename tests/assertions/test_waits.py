import math
import time
from unittest import mock

from lightkeeper import (
    InvalidArgumentError,
    ServerUnavailableError,
    WaitTimeoutError,
    assert_that,
    consistently,
    eventually,
    wait_until,
)
from lightkeeper.handles import polling
from lightkeeper.scope import Scope, open_scopes
from tests.handles.recording import CLOSED, SHOP, RecordingCase, in_turn


class WaitCase(RecordingCase):
    """The wall clock stands still unless the code sleeps, so that a busy machine changes no figure."""

    def setUp(self):
        super().setUp()
        self.wall = 0
        self.enterContext(
            mock.patch.object(polling, "time", mock.Mock(time, monotonic=lambda: self.wall, sleep=self.sleep))
        )

    def leave_every_server(self):
        self.addCleanup(open_scopes.__setitem__, slice(None), list(open_scopes))
        open_scopes[:] = [Scope()]

    def sleep(self, seconds):
        self.wall += seconds


class EventuallyTest(WaitCase):
    def test_it_retries_a_live_check_and_returns_its_value(self):
        self.answers["menus.snapshot"] = in_turn(CLOSED, CLOSED, SHOP)
        title = eventually(lambda: assert_that(self.alex.menu()).item_at(4).display_name())
        self.assertEqual((title, self.gateway.tick), ("Sword", 2))

    def test_a_first_pass_asks_the_server_nothing(self):
        del self.answers["server.current_tick"], self.answers["server.is_running"]
        self.assertEqual(eventually(lambda: 1), 1)

    def test_a_timeout_gives_time_ticks_attempts_and_the_last_failure(self):
        self.answers["menus.snapshot"] = CLOSED
        self.assert_fails(
            lambda: eventually(assert_that(self.alex).has_open_menu, timeout=1),
            "still failing after 1.00 s and 20 ticks (21 attempts): expected Alex to have an open menu",
            "actual: no menu is open",
        )

    def test_time_and_ticks_drift_apart_on_a_slow_server(self):
        def slow_tick(_):
            self.sleep(5)
            self.gateway.tick += 1

        self.answers["server.idle"] = slow_tick
        message = "still failing after 5.00 s and 1 tick (2 attempts): the check returned False"
        self.assert_fails(lambda: eventually(lambda: False), message)

    def test_other_errors_end_it_at_once(self):
        self.assertRaises(ZeroDivisionError, eventually, lambda: 1 / 0)
        self.assert_calls()

    def test_without_a_running_server_it_keeps_the_walls_time(self):
        for change in (
            lambda: self.answers.update({"server.current_tick": ServerUnavailableError()}),
            lambda: self.answers.update({"server.is_running": False}),
            self.leave_every_server,
        ):
            change()
            message = "still failing after 0.05 s (2 attempts): the check returned False"
            self.wall = 0
            self.assert_fails(lambda: eventually(lambda: False, timeout=0.05), message)
        self.assertEqual(self.wall, 0.05)

    def test_there_is_no_deadline_under_a_debugger(self):
        self.tested.debugging = True
        eventually(lambda: self.gateway.tick == 100, timeout=0.1)
        self.tested.debugging = False
        self.assertRaises(AssertionError, eventually, lambda: self.gateway.tick == 200, timeout=0.1)

    def test_it_cannot_be_nested(self):
        self.assertRaisesRegex(InvalidArgumentError, "nested", eventually, lambda: eventually(list))
        self.assertEqual(eventually(lambda: 1), 1)

    def test_bad_input(self):
        async def never_run():
            raise AssertionError

        self.assert_refused(
            [
                (lambda: eventually(assert_that(self.alex)), "lambda"),
                (lambda: eventually(never_run), "plain function"),
                (lambda: eventually(list, timeout=-1), "not -1"),
                (lambda: wait_until(True), "not True"),
                (lambda: wait_until(list, math.nan), "not nan"),
                (lambda: consistently(list), "either seconds or ticks"),
                (lambda: consistently(list, seconds=1, ticks=1), "seconds=1 and ticks=1"),
                (lambda: consistently(list, ticks=0.5), "not 0.5"),
            ]
        )


class WaitUntilTest(WaitCase):
    def test_it_returns_the_true_value(self):
        self.assertEqual(wait_until(in_turn(None, [], "done")), "done")

    def test_a_timeout_is_an_error(self):
        with self.assertRaises(WaitTimeoutError) as caught:
            wait_until(list, 0.5)
        self.assertEqual(str(caught.exception), "the condition still gave [] after 0.50 s and 10 ticks (11 attempts)")


class ConsistentlyTest(WaitCase):
    def test_it_looks_at_every_tick(self):
        seen = []
        consistently(lambda: seen.append(self.gateway.tick), ticks=2)
        consistently(lambda: seen.append(self.gateway.tick), seconds=0.1)
        self.assertEqual(seen, [0, 1, 2, 2, 3, 4])
        self.assert_calls(*[("server.wait_ticks", 1)] * 2, *[("server.idle", 0.05)] * 2)

    def test_one_bad_tick_fails_it(self):
        message = "stopped holding after 0.15 s and 3 ticks: the check returned False"
        self.assert_fails(lambda: consistently(lambda: self.gateway.tick != 3, seconds=1), message)
        self.assert_fails(lambda: consistently(bool, ticks=5), "did not hold at the start: the check returned False")

    def test_patience_does_not_stretch_it(self):
        self.tested.debugging = True
        consistently(object, seconds=1)
        self.assertEqual(self.gateway.tick, 20)

    def test_ticks_without_a_server_take_real_time(self):
        self.leave_every_server()
        consistently(object, ticks=2)
        self.assertEqual(self.wall, 0.1)
