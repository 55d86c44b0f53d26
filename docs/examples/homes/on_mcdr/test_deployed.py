"""The same file, deployed on the real MCDReforged."""

from lightkeeper import LightkeeperTestCase, assert_that

HOME, AWAY = (10.5, -60, 20.5), (0.5, -60, 0.5)


class DeployedHomesTest(LightkeeperTestCase):
    def test_a_home_outlasts_a_reload(self):
        alex = self.bots.join(at=HOME).chat("!!home set").teleport(AWAY)

        self.server.mcdr.reload("homes")
        alex.chat("!!home")

        self.assertEqual(tuple(alex.snapshot().position), HOME)

    def test_a_guest_cannot_set_a_home(self):
        guest = self.bots.join()
        self.server.mcdr.set_permission_level(guest, "guest")

        assert_that(guest.chat("!!home set")).received_message("permission")
