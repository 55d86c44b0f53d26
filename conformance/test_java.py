"""Reaching inside a Java plugin, where the server matters: its players, worlds, positions, services and scheduler."""

import time
from datetime import timedelta

from conformance.scenario import FixtureScenario, Scenario
from lightkeeper import Capability, InvalidArgumentError, UnsupportedError, assert_that, requires


class JavaScenario(FixtureScenario):
    def setUp(self):
        self.java = self.server.java
        self.services = self.java.type("fixture.Services")


class CallsTest(JavaScenario):
    def test_a_call_returns_once_the_bots_have_its_effects(self):
        alex = self.bots.join()
        self.assertIs(self.services.greet(alex), alex)
        self.assertEqual(alex.received_messages()[-1], f"Hello, {alex.name}")

    def test_worlds_and_positions_pass_both_ways(self):
        alex = self.enter_arena()
        self.arena.set_block_at(self.spot.offset(x=2), "stone")
        self.assertEqual(self.services.worldOf(alex), self.arena)
        self.assertEqual(self.services.blockAt(self.arena, self.spot.offset(x=2)), "stone")

        place = self.services.placeOf(alex)
        self.assertEqual(place, alex.snapshot().position)
        alex.teleport((8.5, self.spot.y, 8.5))
        self.services.move(alex, place)
        assert_that(alex).is_in_world(self.arena)
        self.assertEqual(alex.snapshot().position, place)

    def test_a_plugin_and_a_players_own_object_can_be_had(self):
        alex = self.bots.join()
        self.assertEqual(self.java.plugin("Fixture").getClass().getName(), "fixture.Fixture")
        self.assertEqual(self.java.cast(alex).getHealth(), 20)

    def test_a_spy_and_a_stub_are_given_the_bot(self):
        alex = self.bots.join()
        stub = self.java.stub("fixture.Services.greeting", lambda player: f"Howdy, {player.name}")
        self.services.greet(alex)
        stub.called(1).called_with(alex)
        self.assertEqual(alex.received_messages()[-1], f"Howdy, {alex.name}")


class ServicesTest(JavaScenario):
    @requires(Capability.BUKKIT)
    def test_a_double_is_a_service_until_its_block_ends(self):
        alex, name = self.bots.join(), "fixture.Services.Titles"
        with self.java.register_service(self.java.double(name, titleOf=lambda player: f"Sir {player.name}")):
            self.assertEqual(self.services.titleOf(alex), f"Sir {alex.name}")
            self.assertEqual(self.java.service(name).titleOf(alex), f"Sir {alex.name}")
        self.assertEqual(self.services.titleOf(alex), "nobody")
        with self.assertRaisesRegex(InvalidArgumentError, "no plugin provides"):
            self.java.service(name)

    @requires(Capability.MINESTOM)
    def test_minestom_has_none(self):
        with self.assertRaisesRegex(UnsupportedError, "services"):
            self.java.service("java.lang.Runnable")


class TimeTest(JavaScenario):
    def test_a_timers_effects_have_reached_the_bots_when_the_clock_has_moved(self):
        alex = self.bots.join()
        self.services.remind(alex, 600)
        self.server.clock.advance(500)
        self.assertNotIn("Time is up", alex.received_messages())
        self.server.clock.advance(100)
        self.assertIn("Time is up", alex.received_messages())
        self.assertAlmostEqual(self.services.millis() / 1000, self.server.clock.now().timestamp(), delta=5)

    def test_idle_follows_work_off_the_main_thread_and_back(self):
        alex = self.bots.join()
        self.services.lookUp(alex, 2)
        self.server.wait_until_idle()
        self.assertIn("Found", alex.received_messages())

    @requires(Capability.BUKKIT)
    def test_a_cache_of_the_servers_guava_expires(self):
        self.assertEqual([self.services.claim("kit"), self.services.claim("kit")], [True, False])
        self.server.clock.advance(600)
        self.assertTrue(self.services.claim("kit"))


def _daily(platform):
    def look_up(sender, words):
        def found(_):
            platform.run_async(lambda: time.sleep(0.1), then=lambda _: sender.send_message("Found"))

        platform.run_async(lambda: time.sleep(0.1), then=found)

    def tell_the_time(sender, words):
        sender.send_message(platform.wall_clock().isoformat())

    platform.register_command("when", tell_the_time)
    platform.register_command("lookup", look_up)


class PythonPluginTest(Scenario):
    plugins = [_daily]

    def test_a_python_plugin_follows_the_clock(self):
        alex, clock = self.bots.join(), self.server.clock
        earliest = clock.now() + timedelta(days=1)
        clock.advance(timedelta(days=1))
        said = alex.execute_command("when").received_messages()[-1]
        self.assertTrue(earliest <= earliest.fromisoformat(said) <= clock.now(), said)

    def test_idle_follows_its_workers(self):
        alex = self.bots.join().execute_command("lookup")
        self.server.wait_until_idle()
        self.assertIn("Found", alex.received_messages())

    def test_a_server_without_java_plugins_refuses_java(self):
        if Capability.JAVA_PLUGINS in self.server.capabilities:
            self.assertEqual(self.server.java.type("java.lang.Math").max(1, 2), 2)
        else:
            self.assertRaises(UnsupportedError, getattr, self.server, "java")
