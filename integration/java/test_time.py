"""The clock, seeds and asynchronous work."""

import time
from datetime import UTC, datetime, timedelta

from lightkeeper import InvalidArgumentError, LightkeeperTestCase, WaitTimeoutError

SLACK = 5
"""Seconds of real time that may pass between two readings."""
TIMERS = ["executor", "subclass", "Timer", "Timer, at a Date", "delayedExecutor", "orTimeout"]


class ClockTest(LightkeeperTestCase):
    def setUp(self):
        self.clock = self.server.clock
        self.clocks = self.server.java.type("bank.Clocks")()

    def assert_every_reading_is(self, moment):
        off = {way: millis for way, millis in self.clocks.readings().items() if abs(millis / 1000 - moment) > SLACK}
        self.assertEqual(off, {})

    def test_every_way_to_read_the_time_moves_and_no_ticks_are_run_for_it(self):
        before, nanos, tick = self.clock.now(), self.clocks.nanos(), self.server.current_tick()
        self.assert_every_reading_is(before.timestamp())
        self.clock.advance(timedelta(days=1))
        self.assert_every_reading_is(before.timestamp() + 86400)
        self.assertAlmostEqual((self.clocks.nanos() - nanos) / 1e9, 86400, delta=SLACK)
        self.assertLess(self.server.current_tick() - tick, 20 * SLACK)

    def test_the_servers_own_time_stays_real(self):
        self.clock.advance(86400)
        real = self.server.java.type("java.lang.System").currentTimeMillis()
        self.assertAlmostEqual(real / 1000, time.time(), delta=SLACK)

    def test_it_can_be_set_back_but_nano_time_cannot(self):
        moment, nanos = datetime(2001, 2, 3, tzinfo=UTC), self.clocks.nanos()
        self.clock.set(moment)
        self.assert_every_reading_is(moment.timestamp())
        self.assertAlmostEqual((self.clocks.nanos() - nanos) / 1e9, 0, delta=SLACK)

    def test_timers_fire_when_their_time_has_come_and_not_before(self):
        self.clock.advance(3600)
        self.clocks.setTimers(600)
        self.clock.advance(500)
        self.assertEqual(self.clocks.fired, [])
        self.clock.advance(100)
        self.assertCountEqual(self.clocks.fired, TIMERS)

    def test_a_fixed_rate_makes_up_its_runs_and_a_fixed_delay_runs_once(self):
        for way, seconds, runs in (
            ("repeatAtFixedRate", 3600, 60),
            ("repeatOnTimer", 3600, 60),
            ("repeatWithFixedDelay", 3600, 1),
            ("repeatAtFixedRate", 10**8, 10_000),
            ("repeatOnTimer", 10**8, 10_000),
        ):
            with self.subTest(way, seconds=seconds):
                self.clocks.runs.set(0)
                task = getattr(self.clocks, way)(60)
                self.clock.advance(seconds)
                task.cancel() if way == "repeatOnTimer" else task.cancel(False)
                self.assertEqual(self.clocks.runs.get(), runs)

    def test_skip_time_moves_it_along_with_the_ticks(self):
        task = self.clocks.repeatWithFixedDelay(3)
        self.addCleanup(task.cancel, False)
        before = self.clock.now()
        self.server.skip_time(10)
        self.assertEqual(self.clocks.runs.get(), 3)
        self.assertTrue(10 <= (self.clock.now() - before).total_seconds() < 10 + SLACK)
        self.assert_every_reading_is(self.clock.now().timestamp())

    def test_bad_input_leaves_it_where_it_was(self):
        before = self.clock.now()
        for amount in -1, timedelta(days=-1), "10", float("nan"), True, 10**12, timedelta.max:
            with self.subTest(amount), self.assertRaises(InvalidArgumentError):
                self.clock.advance(amount)
        for moment in "2030-01-01", 5, datetime.max, datetime.min:
            with self.subTest(moment), self.assertRaises(InvalidArgumentError):
                self.clock.set(moment)
        self.assert_every_reading_is(before.timestamp())


class RestartTest(LightkeeperTestCase):
    def test_the_clock_and_stubs_hold_while_the_plugins_enable_but_references_end(self):
        java = self.server.java
        bank, instance = java.type("bank.Bank"), java.plugin("Bank")
        stub = java.stub("bank.Bank.fee", 7)
        self.server.clock.advance(86400)
        self.server.stop().clock.advance(86400)
        earliest = self.server.clock.now().timestamp()
        self.server.start()

        self.assertTrue(earliest <= bank.enabledAt / 1000 <= self.server.clock.now().timestamp())
        self.assertGreater(abs(earliest - time.time()), 86400)
        self.assertEqual(bank.feeWhileEnabling, 7)
        stub.called(1).called_with(100)
        with self.assertRaisesRegex(InvalidArgumentError, "bank.Bank is from before the server restarted"):
            instance.balances()


class SeedTest(LightkeeperTestCase):
    def draw(self, seed, method="unseeded"):
        self.set_seed(seed)
        return getattr(self.server.java.type("bank.Dice"), method)()

    def test_each_unseeded_source_follows_the_seed(self):
        first, other, again = self.draw(1), self.draw(2), self.draw(1)
        self.assertEqual(first, again)
        self.assertEqual([way for way in first if first[way] == other[way]], [])

    def test_numbers_still_vary_from_draw_to_draw(self):
        first, second = self.draw(2**64 - 1), self.server.java.type("bank.Dice").unseeded()
        self.assertEqual([way for way in first if first[way] == second[way]], [])

    def test_secure_sources_and_the_plugins_own_seeds_are_left_alone(self):
        self.assertEqual(set(self.draw(1, "secure")) & set(self.draw(1, "secure")), set())
        self.assertEqual(self.draw(1, "seededByThePlugin"), [-1170105035] * 2)


class IdleTest(LightkeeperTestCase):
    def setUp(self):
        self.jobs = self.server.java.type("bank.Jobs")()

    def test_it_waits_for_each_kind_of_work(self):
        ways = ["execute", "submit", "reference", "schedule", "Timer", "future", "stages", "subclass"]
        for way in *ways, "common pool", "handed on":
            with self.subTest(way):
                self.jobs.start(way)
                self.server.wait_until_idle()
                self.assertIn(way, self.jobs.done)

    def test_it_does_not_wait_for_what_is_not_due(self):
        self.jobs.startWhatNeverRuns()
        self.server.wait_until_idle()
        self.assertEqual(self.jobs.done, [])

    def test_following_a_task_does_not_change_it(self):
        self.assertIs(self.jobs.getsItsTaskBack(), True)

    def test_a_timeout_shows_what_is_running_which_does_not_hold_up_the_clock(self):
        self.addCleanup(self.jobs.gate.countDown)
        self.jobs.block()
        with self.assertRaisesRegex(WaitTimeoutError, r"(?s)not idle within 0.3 s.*at .*bank.Jobs.waitAtTheGate"):
            self.server.wait_until_idle(timeout=0.3)
        self.server.clock.advance(1)
