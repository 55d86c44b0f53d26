from catalogue import catches

from lightkeeper import LightkeeperTestCase, assert_that


class HomeTest(LightkeeperTestCase):
    def setUp(self):
        self.alex = self.bots.join().execute_command("sethome")

    @catches("delhome-without-home", r"NullPointerException(?s:.*)town\.Homes\.delete")
    def test_the_delete_button_can_be_clicked_twice(self):
        self.alex.click_chat_component("Delete").click_chat_component("Delete")

        assert_that(self.alex).received_message("Deleted your home", count=1)

    @catches("home-deleted-during-warm-up", r"NullPointerException(?s:.*)town\.Homes\.teleport")
    def test_a_home_can_be_deleted_on_the_way(self):
        self.alex.execute_command("home").execute_command("delhome")

        self.server.skip_time(2)

        assert_that(self.alex).received_message("Your home is gone")

    @catches("home-ignores-movement", "expected .* to be at")
    def test_moving_cancels_the_teleport(self):
        x, y, z = self.alex.position()

        self.alex.execute_command("home").teleport((x + 5, y, z))
        self.server.skip_time(2)

        assert_that(self.alex).is_at((x + 5, y, z))


class VisitTest(LightkeeperTestCase):
    def setUp(self):
        self.host, self.visitor = self.bots.join_many(2)
        x, y, z = self.host.position()
        self.house = (x + 8, y, z)
        self.host.teleport(self.house)
        self.visitor.execute_command(f"tpa {self.host.name}")

    @catches("tpa-moves-the-host", "expected .* to be at")
    def test_the_visitor_comes_to_the_host(self):
        self.host.execute_command("tpaccept")

        assert_that(self.visitor).is_at(self.house)

    @catches("tpa-button-runs-wrong-command", "expected .* to be at")
    def test_the_button_accepts(self):
        self.host.click_chat_component("Accept")

        assert_that(self.visitor).is_at(self.house)

    @catches("tpa-visitor-has-left", r"NullPointerException(?s:.*)town\.TeleportRequests\.accept")
    def test_the_visitor_may_leave_before_the_answer(self):
        self.visitor.remove()

        self.host.click_chat_component("Accept")

        assert_that(self.host).is_at(self.house)


class SpawnTest(LightkeeperTestCase):
    @catches("spawn-edge-unprotected", "expected .* stone(?s:.*)air")
    def test_the_edge_of_the_spawn_is_protected(self):
        world = self.worlds.create()
        griefer = self.bots.join(world=world).set_game_mode("creative")
        edge = (2, int(griefer.position().y), 0)
        world.set_block_at(edge, "stone")

        griefer.break_block(edge)

        assert_that(world).has_block_at(edge).of_type("stone")
