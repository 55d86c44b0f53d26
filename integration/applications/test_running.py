"""An application from source, with its own instances, player class, Logback, exception handler and forwarding."""

import time
from uuid import UUID

from lightkeeper import BotJoinDeniedError, LightkeeperTestCase, UnsupportedError, assert_that

SPAWN = (100.5, 40, -7.5)


def reply(player, command):
    return player.clear_messages().execute_command(command).received_messages()


class WorldsTest(LightkeeperTestCase):
    def configured(self):
        return [line.split()[1] for line in self.server.output() if line.startswith("Configuring")]

    def test_the_main_world_is_where_players_spawn_and_is_known_before_one_has(self):
        self.server.restart()
        before = len(self.configured())

        made = self.worlds.create().name
        self.assertEqual(self.worlds.names(), ["instance-2", made, "instance-1"])
        lobby = self.worlds.main()
        self.assertEqual(tuple(lobby.snapshot().spawn), SPAWN)
        assert_that(lobby).has_block_at((100, 39, -8)).of_type("quartz_block")
        assert_that(self.bots.join("Alex")).is_in_world(lobby).is_at(SPAWN)
        self.assertEqual(self.configured()[before:], ["lk_spawn_probe", "Alex"])
        self.assertIn("Saved", self.server.output())

    def test_a_bot_joins_another_instance_above_its_ground(self):
        miner = self.bots.join(world=self.worlds.named("instance-1"))

        assert_that(miner).is_in_world("instance-1").is_at((100.5, 90, -7.5))
        self.assertEqual(self.worlds.main().name, "instance-2")

    def test_a_bot_joins_a_world_and_a_place_of_the_tests(self):
        arena = self.worlds.create()

        assert_that(self.bots.join(world=arena)).is_in_world(arena).is_at(arena.snapshot().spawn)
        assert_that(self.bots.join(at=(3.5, 40, 3.5))).is_in_world("instance-2").is_at((3.5, 40, 3.5))

    def test_a_forgotten_spawn_fails_the_login_wherever_the_test_wants_the_bot(self):
        self.server.errors.allow("You need to specify a spawning instance")
        for options in {}, {"world": "instance-2"}:
            with self.subTest(options), self.assertRaises(BotJoinDeniedError):
                self.bots.join("Forgotten", **options)
        self.assertEqual(len(self.server.errors.captured()), 2)


class PlayersTest(LightkeeperTestCase):
    def test_a_bot_is_of_its_class_and_has_the_tests_permissions(self):
        vip = self.bots.join(permissions=["game.vip"])

        self.assertEqual(reply(vip, "class") + reply(vip, "allowed"), ["game.GamePlayer", "true"])
        vip.permissions.revoke("game.vip")
        self.assertEqual(reply(vip, "allowed"), ["false"])

    def test_permissions_that_its_own_checker_overrides_are_refused(self):
        with self.assertRaisesRegex(UnsupportedError, "game.vip.*own PermissionChecker"):
            self.bots.join("Guarded", permissions=["game.vip"])
        with self.assertRaisesRegex(UnsupportedError, "own PermissionChecker"):
            self.bots.join("Guarded").permissions.grant("game.vip")

    def test_a_kick_loses_nothing_that_was_sent_before_it(self):
        player = self.bots.join().execute_command("farewell")

        assert_that(player).is_offline().received_message("Goodbye", count=500)

    def test_a_bot_has_the_id_that_it_is_given_at_login(self):
        self.assertEqual(self.bots.join("Renumbered").unique_id, UUID("00000000-0000-4000-8000-000000000007"))

    def test_an_event_is_cancelled_before_its_listener(self):
        self.events.capture("net.minestom.server.event.player.PlayerChatEvent").cancel_next()

        talker = self.bots.join().chat("one").chat("two")

        self.assertEqual([text for text in talker.received_messages() if "Heard" in text], ["Heard two"])


class ServerTest(LightkeeperTestCase):
    def test_it_listens_on_loopback_only_and_not_on_its_own_port(self):
        (address,) = reply(self.bots.join(), "address")

        self.assertRegex(address, r"/127\.0\.0\.1:(?!25565$)\d+$")

    def test_ticks_sprint(self):
        first, started = self.server.current_tick(), time.monotonic()

        self.server.wait_ticks(1200)

        self.assertGreaterEqual(self.server.current_tick() - first, 1200)
        self.assertLess(time.monotonic() - started, 55, "at the usual rate, they take a minute")

    def test_its_methods_are_called_and_stubbed(self):
        self.assertEqual(self.server.java.type("game.Main").roll(), 4)

        self.server.java.stub("game.Main.roll", 6)

        self.assertEqual(reply(self.bots.join(), "roll"), ["6"])

    def test_its_clock_moves_and_minestoms_keep_alives_do_not(self):
        alex = self.bots.join()
        (before,) = reply(alex, "now")

        self.server.clock.advance(86400)

        (after,) = reply(alex, "now")
        self.assertAlmostEqual(int(after) - int(before), 86_400_000, delta=600_000)

    def test_it_keeps_its_logging_and_its_errors_are_seen_once(self):
        self.server.errors.allow("Lost Zoë")

        self.assertEqual(self.server.execute_command("logging").output, ("ch.qos.logback.classic.Logger",))
        self.server.execute_command("log")

        seen = [(e.severity, e.logger_name, e.message, e.throwable_message) for e in self.server.errors.captured()]
        self.assertEqual(
            seen, [("warning", "game.Main", "Slow for Zoë", None), ("error", "game.Main", "Lost Zoë", "Disk full")]
        )

    def test_its_exception_handler_runs_and_cannot_hide_the_exception(self):
        self.server.errors.allow("Bad score")

        self.server.execute_command("throw")

        self.assertEqual([e.throwable_class for e in self.server.errors.captured()], ["java.lang.ArithmeticException"])
        self.assertTrue(any(line.startswith("Own handler") for line in self.server.output()))
