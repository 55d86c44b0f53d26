from lightkeeper import LightkeeperTestCase, assert_that, eventually


class LobbyTest(LightkeeperTestCase):
    def test_a_player_spawns_in_the_lobby(self):
        lobby = self.worlds.main()

        alex = self.bots.join()

        assert_that(alex).is_in_world(lobby)
        assert_that(lobby).has_block_at((8, 63, 8)).of_type("quartz_block")

    def test_a_match_lasts_a_minute(self):
        lobby, arena = self.worlds.main(), self.worlds.named("instance-2")
        alex = self.bots.join("Alex")

        alex.execute_command("play")
        eventually(lambda: assert_that(alex).is_in_world(arena))
        self.server.skip_time(50)
        assert_that(alex).is_in_world(arena)

        self.server.skip_time(10)
        assert_that(alex).received_message("Match 1 begins").is_in_world(lobby)
