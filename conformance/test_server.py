"""The process, its files and its console."""

from lightkeeper import Capability, ServerUnavailableError, assert_that, fresh_server, requires

from .scenario import FixtureScenario, Scenario


class ConsoleTest(FixtureScenario):
    def test_the_plugin_is_listed_with_its_details(self):
        assert_that(self.server).plugin("Fixture").is_enabled().has_version("1.2.3")
        with self.expect_warning("Did you mean 'Fixture'"):
            assert_that(self.server).plugin("fixture").is_absent()
        self.assertEqual(self.server.plugin("Fixture").authors, ("LightKeeper",))
        self.assertIn("Fixture", [plugin.name for plugin in self.server.plugins()])

    def test_a_command_gives_its_output_as_plain_text(self):
        result = self.server.execute_command("fixture legacy")

        assert_that(result).is_successful()
        self.assertEqual(result.output, ("Green and bold",))

    def test_an_unknown_command_fails(self):
        assert_that(self.server.execute_command("nonsense")).is_failure()

    def test_a_logged_line_is_in_the_output_at_once(self):
        self.server.execute_command("fixture info Zoë's 100% line")

        self.assertIn("Zoë's 100% line", self.server.output()[-1])

    def test_what_the_console_causes_has_reached_the_bots(self):
        players = self.bots.join_many(3)

        self.server.execute_command("fixture broadcast Attention")

        self.assertEqual([player.received_messages()[-1] for player in players], ["Attention"] * 3)


class TimeTest(FixtureScenario):
    def test_a_delayed_task_runs_once_its_ticks_have_passed(self):
        player = self.bots.join().execute_command("fixture after-ticks 30")
        assert_that(player).no.received_message("30 ticks passed")

        self.server.wait_ticks(30)

        assert_that(player).received_message("30 ticks passed")

    @requires(Capability.SPRINT)
    def test_five_minutes_are_skipped_with_a_bot_online(self):
        player = self.bots.join().execute_command("fixture after-ticks 6000")
        before = self.server.current_tick()

        self.server.skip_time(300)

        assert_that(player).is_online().received_message("6000 ticks passed")
        self.assertGreaterEqual(self.server.current_tick() - before, 6000)


@requires(Capability.RESTART)
class RestartTest(Scenario):
    def test_a_stopped_server_refuses_and_a_started_one_takes_the_same_bot(self):
        player = self.bots.join()
        arena = self.worlds.create().set_block_at((1, 70, 1), "gold_block")

        self.server.stop()
        assert_that(self.server).is_stopped()
        assert_that(player).is_offline()
        self.assertRaisesRegex(ServerUnavailableError, "stopped", self.bots.join)
        self.server.start()

        assert_that(self.server).is_running()
        assert_that(player.rejoin()).is_online()
        assert_that(arena).has_block_at((1, 70, 1)).of_type("gold_block")

    @requires(Capability.VANILLA)
    def test_a_created_world_keeps_its_time_and_weather(self):
        arena = self.worlds.create().set_time(18_000).set_weather("rain")

        self.server.restart()

        assert_that(arena).has_time(18_000).has_weather("rain")


class FilesTest(FixtureScenario):
    def recall(self):
        return self.server.execute_command("fixture recall").message

    @fresh_server(overlay="fixtures/second-overlay")
    def test_a_plugins_data_through_stops_and_a_crash(self):
        memory = self.server.plugin_data_directory("Fixture") / "memory.txt"
        self.assertEqual(self.recall(), "From the second overlay")

        self.server.execute_command("fixture remember Saved")
        self.server.stop()
        self.assertEqual(memory.read_text(), "Saved")

        memory.write_text("Seeded")
        self.server.start()
        self.assertEqual(self.recall(), "Seeded")

        self.server.execute_command("fixture remember Lost")
        self.server.crash()
        self.server.start()
        self.assertEqual(self.recall(), "Seeded")

    def test_the_shared_server_has_the_overlay_of_the_settings(self):
        self.assertEqual(self.recall(), "From the overlay")

    @requires(Capability.VANILLA)
    def test_an_inventory_outlasts_a_restart(self):
        player = self.bots.join().give("diamond", 3)

        self.server.restart()

        assert_that(player.rejoin()).has_item_in_inventory("diamond", 3)
