"""Capturing and cancelling events."""

from uuid import UUID

from lightkeeper import Capability, Dropped, EnumValue, InvalidArgumentError, LightkeeperError, assert_that, requires

from .scenario import FixtureScenario


@requires(Capability.EVENT_CAPTURE)
class PluginEventsTest(FixtureScenario):
    def setUp(self):
        self.player = self.bots.join()
        self.deals = self.events.capture("fixture.DealEvent")

    def deal(self, text):
        return self.replies(self.player, f"fixture deal {text}")

    def test_only_the_chosen_fields_are_read(self):
        texts = self.events.capture("fixture.DealEvent", fields=["getText"])

        self.deal("Sale")

        self.assertEqual([dict(event.values) for event in texts.captured_events()], [{"getText": "Sale"}])
        with self.assertRaisesRegex(InvalidArgumentError, "no field getTxet. It has: .*getText"):
            self.events.capture("fixture.DealEvent", fields=["getTxet"])

    def test_values_keep_their_types(self):
        before = self.server.current_tick()
        self.deal("Sale")

        (event,) = self.deals.captured_events()

        assert_that(event).is_not_cancelled().value("getPlayer").refers_to(self.player)
        self.assertTrue(before <= event.tick <= self.server.current_tick())
        self.assertIsInstance(event.value("getBroken"), Dropped)
        expected = {
            "getText": "Sale",
            "getCount": 3,
            "getRatio": 0.5,
            "getId": UUID(int=7),
            "getDay": EnumValue("java.time.DayOfWeek", "FRIDAY"),
            "getTags": ("a", "b"),
            "getPrices": {"sword": 60},
            "getNothing": None,
        }
        self.assertEqual({name: event.value(name) for name in expected}, expected)

    def test_the_next_ones_are_cancelled_and_still_captured(self):
        self.deals.cancel_next(2)

        self.assertEqual(self.deal("A") + self.deal("B") + self.deal("C"), ["A is off", "B is off", "C is on"])
        self.assertEqual([event.value("isCancelled") for event in self.deals.captured_events()], [True, True, False])

    def test_two_captures_are_independent(self):
        other = self.events.capture("fixture.DealEvent")
        self.deal("A")

        other.clear()
        other.cancel_next()
        other.close()

        self.assertEqual(self.deal("B"), ["B is on"])
        assert_that(self.deals).has_event_count(2)

    def test_a_capture_sees_subclasses_and_not_the_class_above(self):
        special = self.events.capture("fixture.DealEvent$Special")

        self.player.execute_command("fixture deal A").execute_command("fixture special-deal B")

        self.assertEqual([event.value("getText") for event in special.captured_events()], ["B"])
        names = [event.event_class_name for event in self.deals.captured_events()]
        self.assertEqual(names, ["fixture.DealEvent", "fixture.DealEvent$Special"])

    def test_a_cancellation_ends_with_its_test(self):
        self.assertEqual(self.deal("A"), ["A is on"])
        self.deals.cancel_next(100)

    test_a_cancellation_ends_with_its_test_again = test_a_cancellation_ends_with_its_test

    def test_an_overflow_is_an_error_until_the_buffer_is_cleared(self):
        pulses = self.events.capture("fixture.PulseEvent")
        self.server.execute_command("fixture pulse 10001")

        self.assertRaisesRegex(LightkeeperError, "10,?000", pulses.captured_events)

        pulses.clear()
        self.server.execute_command("fixture pulse 2")
        assert_that(pulses).has_event_count(2)

    def test_what_cannot_be_captured_or_cancelled_is_refused(self):
        for name in ("fixture.NoSuchEvent", "java.lang.String"):
            self.assertRaisesRegex(InvalidArgumentError, name, self.events.capture, name)
        self.assertRaisesRegex(
            InvalidArgumentError, "PulseEvent", self.events.capture("fixture.PulseEvent").cancel_next
        )


@requires(Capability.EVENT_CAPTURE)
class ServerEventsTest(FixtureScenario):
    def test_a_login_and_a_leave_fire_their_events_once_and_in_order(self):
        captures = [self.capture(event) for event in ("pre-login", "join", "quit")]

        player = self.bots.join()
        player.remove()

        (early,), (join,), (leave,) = (capture.captured_events() for capture in captures)
        self.assertTrue(early.tick <= join.tick <= leave.tick)
        assert_that(leave).value("getPlayer").refers_to(player)

    def test_cancelled_chat_reaches_nobody(self):
        player = self.bots.join()
        chats = self.capture("chat")
        chats.cancel_next()

        player.chat("Secret").chat("Public")

        assert_that(player).received_message("Public").no.received_message("Secret")
        secret, public = chats.captured_events()
        assert_that(secret).is_cancelled()
        assert_that(public).is_not_cancelled()
        self.assertIn("Public", public.values.values())

    @requires(Capability.BUKKIT)
    def test_a_teleport_has_its_cause_and_places(self):
        player = self.enter_arena()
        teleports = self.events.capture("org.bukkit.event.player.PlayerTeleportEvent")

        player.teleport((30.5, self.spot.y, 0.5))

        (event,) = teleports.captured_events()
        self.assertEqual(event.value("getCause").name, "PLUGIN")
        assert_that(event).value("getTo").field("position").as_vector().is_close_to((30.5, self.spot.y, 0.5))
        assert_that(event).value("getFrom").field("world").refers_to(self.arena)
