from lightkeeper import LightkeeperTestCase, assert_that


class NoticeTest(LightkeeperTestCase):
    def test_only_an_admin_posts_a_notice(self):
        alex, sam = self.bots.join("Alex"), self.bots.join("Sam")
        self.server.mcdr.set_permission_level(alex, "admin")

        alex.chat("!!notice Restart at noon")
        sam.chat("!!notice Free diamonds")

        assert_that(sam).received_message("[Notice] Restart at noon")
        assert_that(alex).no.received_message("[Notice] Free diamonds")
