"""What a player sees and hears outside chat, and raw packets."""

from lightkeeper import BossBar, Capability, Sidebar, SidebarLine, Sound, Title, assert_that, requires

from .scenario import FixtureScenario


@requires(Capability.PACKETS)
class ScreenTest(FixtureScenario):
    def setUp(self):
        self.player = self.bots.join().clear_messages()

    def after(self, verb):
        return self.player.execute_command(f"fixture {verb}")

    def test_an_action_bar_is_not_chat(self):
        assert_that(self.after("action-bar 3 lives left")).received_action_bar("3 lives left")
        self.assertEqual(self.player.received_messages(), [])

    def test_a_title_comes_with_its_subtitle(self):
        self.assertEqual(self.after("title Round 1").titles(), [Title("Round 1", "Get ready")])

    def test_a_sound(self):
        self.assertEqual(self.after("sound ui.button.click").sounds(), [Sound("minecraft:ui.button.click", 0.5, 2)])

    def test_a_boss_bar_appears_changes_and_goes(self):
        self.assertEqual(self.after("bar Dragon").boss_bars(), [BossBar("Dragon", 1, "red")])
        self.assertEqual(self.after("bar-drain Tired").boss_bars(), [BossBar("Tired", 0.25, "blue")])
        self.assertEqual(self.after("bar-hide").boss_bars(), [])

    def test_the_sidebar_appears_reorders_and_goes(self):
        kills = SidebarLine("Kills", 5)

        self.assertEqual(self.after("sidebar Stats").sidebar(), Sidebar("Stats", (kills, SidebarLine("Deaths", 1))))
        self.assertEqual(self.after("sidebar-deaths 9").sidebar().lines, (SidebarLine("Deaths", 9), kills))
        self.assertIsNone(self.after("sidebar-hide").sidebar())

    def test_packets_are_listed_by_name_and_cleared(self):
        self.player.packets.clear()

        (packet,) = self.after("bar Dragon").packets.received("boss_bar")

        self.assertIn(b"Dragon", packet.data)
        self.player.packets.clear()
        self.assertEqual(self.player.packets.received("boss_bar"), [])

    def test_a_raw_packet_takes_effect(self):
        self.player.packets.send("held_item_slot", b"\x00\x07")

        self.assertEqual(self.player.inventory().held_slot, 7)
