import random

from lightkeeper import (
    BotJoinDeniedError,
    InvalidArgumentError,
    LightkeeperError,
    Phase,
    PlayerUnavailableError,
    ServerErrorSnapshot,
    ServerUnavailableError,
    Severity,
    Unavailable,
)
from lightkeeper.handles.context import ServerUnderTest
from lightkeeper.handles.log import KEPT_OUTSIDE_TESTS
from lightkeeper.scope import current_scope
from tests.handles.sessions import session_on

from .recording import SHOP, RecordingCase, RecordingGateway, in_turn


def error(message):
    return ServerErrorSnapshot(Severity.ERROR, message)


def messages(entries):
    return [entry.message for entry in entries]


class ScopeTest(RecordingCase):
    def furnish(self):
        self.answers["events.capture"] = 7
        made = self.bots.join("Sam"), self.session.events.capture("a.B"), self.worlds.create("arena")
        self.taken()
        return made

    def test_closing_ends_only_what_the_innermost_scope_made(self):
        self.open_scope()
        self.furnish()
        self.bots.join("Kim").remove()
        self.bots.join("Kim")
        self.taken()
        current_scope().end()
        self.assert_calls(("events.close", 7), ("bots.forget", ["Sam", "Kim"]), ("worlds.delete", "arena"))
        self.alex.chat("still here")
        current_scope().end()
        self.assert_calls(("actions.chat", "Alex", "still here"), ("bots.forget", ["Alex"]))

    def test_an_empty_scope_costs_nothing(self):
        self.open_scope().end()
        self.assert_calls()

    def test_every_step_runs_when_one_fails(self):
        self.furnish()
        self.answers["events.close"] = LightkeeperError("stuck")
        with self.assertRaisesRegex(LightkeeperError, "stuck"):
            current_scope().end()
        self.assertEqual([call[0] for call in self.taken()], ["events.close", "bots.forget", "worlds.delete"])
        self.assertIsNot(current_scope(), self.scope)

    def test_closing_copes_with_a_server_that_is_down(self):
        self.furnish()
        self.answers["worlds.delete"] = ServerUnavailableError("down")
        current_scope().end()
        self.assertIn(("bots.forget", ["Alex", "Sam"]), self.taken())

    def test_a_refused_join_does_not_take_over_the_name(self):
        self.open_scope()
        self.answers["bots.join"] = BotJoinDeniedError("Alex", "already here")
        self.assertRaises(BotJoinDeniedError, self.bots.join, "Alex")
        self.taken()
        current_scope().end()
        self.assert_calls()

    def test_stale_handles_never_reach_their_successors(self):
        self.open_scope()
        sam, capture, arena = self.furnish()
        self.answers.update({"menus.snapshot": SHOP, "worlds.names": ["world", "arena"]})
        menu, block, query = sam.menu(), arena.block_at((0, 0, 0)), self.worlds.named("arena").entities()
        current_scope().end()
        *_, successor = self.furnish()

        for call in (sam.inventory, sam.packets.clear, menu.close, lambda: self.alex.attack(sam)):
            with self.assertRaisesRegex(PlayerUnavailableError, "that joined it has ended") as caught:
                call()
            self.assertIs(caught.exception.reason, Unavailable.REMOVED)
        for call in (arena.snapshot, block.state, query.count, lambda: self.bots.join(world=arena), capture.clear):
            self.assertRaisesRegex(InvalidArgumentError, "the test or class that made it", call)
        sam.remove()
        capture.close()
        self.assertFalse(sam.is_online() or arena.exists())
        self.assertNotEqual(arena, successor)
        self.assert_calls()

    def test_a_stale_bot_that_rejoins_belongs_to_the_current_scope(self):
        current_scope().end()
        self.open_scope()
        self.alex.rejoin().chat("back")
        current_scope().end()
        self.assertEqual(self.taken()[-2:], [("actions.chat", "Alex", "back"), ("bots.forget", ["Alex"])])


class NamesTest(RecordingCase):
    def names(self, session, seed):
        session.server._context.server.names.seed = seed
        return [session.bots.join().name, session.worlds.create().name]

    def test_names_follow_the_seed_and_leave_random_alone(self):
        state = random.getstate()
        first = self.names(self.session, 1)
        self.assertEqual(first, self.names(session_on(RecordingGateway(), self.addCleanup), 1))
        self.assertNotEqual(first, self.names(session_on(RecordingGateway(), self.addCleanup), 2))
        self.assertRegex(" ".join(first), r"^lk_bot_[0-9a-f]{8} lk_world_[0-9a-f]{8}$")
        self.assertEqual(random.getstate(), state)

    def test_a_repeated_seed_gives_new_names(self):
        self.assertEqual(len({name for _ in range(20) for name in self.names(self.session, 1)}), 40)


class ErrorLogTest(RecordingCase):
    def test_errors_and_warnings_with_a_trace_fail_once(self):
        traced = ServerErrorSnapshot(Severity.WARNING, "task", stack_trace=("at A",))
        self.gateway.logged += [error("boom"), ServerErrorSnapshot(Severity.WARNING, "hm"), traced, error("so noisy")]
        self.assertEqual(messages(self.tested.log.take_unallowed()), ["boom", "task"])
        self.assertEqual(self.tested.log.take_unallowed(), [])
        self.assertEqual(messages(self.server.errors.captured()), ["boom", "hm", "task", "so noisy"])

    def test_rules_apply_backwards_and_inwards_and_end_with_their_scope(self):
        self.server.errors.allow("class-wide")
        self.open_scope()
        self.gateway.logged += [error("a"), error("bb"), error("class-wide")]
        self.server.errors.captured()
        self.server.errors.allow(lambda entry: entry.message == "a").allow("bb")
        self.assertEqual(self.tested.log.take_unallowed(), [])
        current_scope().end()
        self.gateway.logged.append(error("bb"))
        self.assertEqual(messages(self.tested.log.take_unallowed()), ["bb"])
        self.assertEqual(messages(self.server.errors.captured()), ["bb"])

    def test_what_leaving_logs_is_judged_by_the_tests_rules(self):
        self.answers["bots.forget"] = lambda _: self.gateway.logged.extend([error("expected"), error("on quit")])
        self.server.errors.allow("expected")
        current_scope().clean_up()
        self.assertEqual(messages(self.tested.log.take_unallowed()), ["on quit"])

    def test_settled_entries_stay_but_fail_nothing(self):
        self.gateway.logged += [error("boot"), error("noisy")]
        self.assertEqual(messages(self.tested.log.move_outside_tests(Phase.BOOT)), ["boot"])
        self.gateway.logged += [error(str(number)) for number in range(KEPT_OUTSIDE_TESTS + 5)]
        self.tested.log.move_outside_tests(Phase.BETWEEN_TESTS)
        self.open_scope()
        captured = self.server.errors.captured()
        self.assertEqual(len(captured), KEPT_OUTSIDE_TESTS + 2)
        self.assertEqual([captured[0].phase, captured[2].phase], [Phase.BOOT, Phase.BETWEEN_TESTS])
        self.assertEqual(captured[2].message, "5")
        self.assertEqual(self.tested.log.take_unallowed(), [])

    def test_clearing_lasts_for_one_test(self):
        self.gateway.logged.append(error("boot"))
        self.tested.log.move_outside_tests(Phase.BOOT)
        self.open_scope()
        self.gateway.logged.append(error("judged"))
        self.tested.log.take_unallowed()
        self.gateway.logged.append(error("unread"))
        self.assertEqual(self.server.errors.clear().captured(), [])
        self.gateway.logged.append(error("later"))
        self.assertEqual(messages(self.tested.log.take_unallowed()), ["later"])
        current_scope().end()
        self.assertEqual(messages(self.server.errors.captured()), ["boot"])

    def test_a_lone_allowed_fragment_is_not_split_into_characters(self):
        self.gateway.logged += [error("b"), error("abc")]
        self.assertEqual(messages(ServerUnderTest(self.gateway, allow_errors="abc").log.take_unallowed()), ["b"])

    def test_a_rule_that_would_allow_everything_is_refused(self):
        self.assert_refused([(lambda: self.server.errors.allow(""), "not blank")])


class CaptureTest(RecordingCase):
    def test_each_capture_has_its_own_buffer_and_closes_once(self):
        self.answers.update({"events.capture": in_turn(1, 2), "events.captured": lambda id: [id]})
        with self.session.events.capture(" a.B$C ") as first:
            second = self.session.events.capture("a.B$C")
            first.cancel_next().cancel_next(3).clear()
        first.close()
        self.assertRaisesRegex(InvalidArgumentError, "is closed", first.captured_events)
        self.assertEqual(second.captured_events(), [2])
        self.assertEqual(repr(first), "<EventCapture a.B$C>")
        current_scope().end()
        self.assert_calls(
            *[("events.capture", "a.B$C", None)] * 2,
            ("events.cancel_next", 1, 1),
            ("events.cancel_next", 1, 3),
            ("events.clear", 1),
            ("events.close", 1),
            ("events.captured", 2),
            ("events.close", 2),
            ("bots.forget", ["Alex"]),
        )

    def test_bad_input(self):
        self.answers["events.capture"] = 1
        capture = self.session.events.capture("a.B")
        self.assert_refused(
            [
                (lambda: self.session.events.capture("a b"), "'a b'"),
                (lambda: self.session.events.capture(int), "<class 'int'>"),
                (lambda: capture.cancel_next(0), "not 0"),
            ]
        )
