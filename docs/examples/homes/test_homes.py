"""Runs on the default server, and with LIGHTKEEPER_SERVER=fake on no server at all."""

from homes import homes

from lightkeeper import LightkeeperTestCase, assert_that

HOME, AWAY = (10.5, -60, 20.5), (0.5, -60, 0.5)


class HomesTest(LightkeeperTestCase):
    plugins = [homes]

    def setUp(self):
        self.alex = self.bots.join("Alex", at=HOME, permissions=["homes.set"])
        self.alex.execute_command("home set").teleport(AWAY)

    def test_a_player_goes_home(self):
        self.alex.execute_command("home")

        assert_that(self.alex).is_at(HOME)

    def test_the_cooldown_ends_after_ten_minutes(self):
        self.alex.execute_command("home").teleport(AWAY).execute_command("home")
        assert_that(self.alex).received_message("Come back in 10 minutes")

        self.server.skip_time(600)
        self.alex.execute_command("home")

        assert_that(self.alex).is_at(HOME)
