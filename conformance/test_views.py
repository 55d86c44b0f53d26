"""What one player sees and another does not."""

import re

from lightkeeper import (
    Capability,
    InvalidArgumentError,
    LightkeeperError,
    PlayerUnavailableError,
    Title,
    Vec3,
    assert_that,
    requires,
)

from .scenario import FixtureScenario


def words(pos):
    return " ".join(map(str, pos))


@requires(Capability.PACKETS)
class TwoPlayersTest(FixtureScenario):
    def setUp(self):
        self.alex = self.enter_arena()
        self.sam = self.bots.join(world=self.arena, at=(3.5, self.spot.y, 0.5))

    def test_a_hidden_player_leaves_the_view_and_the_tab_list_of_one_player(self):
        witness = self.bots.join(world=self.arena, at=(0.5, self.spot.y, 3.5))
        assert_that(self.alex).can_see(self.sam).tab_list().has_entry(self.sam)

        self.sam.execute_command(f"fixture hide {self.alex.name}")

        assert_that(self.alex).no.can_see(self.sam).can_see(witness).tab_list().no.has_entry(self.sam)
        assert_that(witness).can_see(self.sam).tab_list().has_entry(self.sam)
        assert_that(self.arena.entities().named(self.sam.name)).has_count(1)
        self.sam.execute_command(f"fixture show {self.alex.name}")
        assert_that(self.alex).can_see(self.sam).tab_list().has_entry(self.sam)

    def test_a_view_follows_moves_and_worlds(self):
        self.sam.walk_to((4.5, self.spot.y, 1.5))
        (seen,) = self.alex.visible_entities().of_type("player").snapshot()
        assert_that(seen).is_at(self.sam.position(), 0.01)
        assert_that(self.alex.visible_entities().within(*[self.spot.offset(4, 1, 1)] * 2)).has_count(1)

        self.alex.teleport((0.5, self.spot.y, 0.5), world=self.worlds.create())

        assert_that(self.alex.visible_entities()).is_empty()
        assert_that(self.sam).no.can_see(self.alex)

    def test_a_hologram_of_an_armour_stand(self):
        self.sam.execute_command("fixture label Top players")

        assert_that(self.alex).sees_hologram("Top players", exact=True, count=1)
        (stand,) = self.alex.visible_entities().of_type("armor_stand").named("Top players").snapshot()
        self.assertTrue(stand.is_invisible)
        assert_that(self.alex).can_see(self.arena.entities().of_type("armor_stand").snapshot()[0])
        self.assertRaisesRegex(
            LightkeeperError, "do not decode items", assert_that(stand).has_equipped, "head", "stone"
        )

    @requires(Capability.MINESTOM)
    def test_an_entity_that_exists_only_as_packets(self):
        self.alex.execute_command("fixture ghost Your quest")

        self.assertEqual((self.alex.holograms(), self.sam.holograms()), (["Your quest"], []))
        assert_that(self.arena.entities().of_type("text_display")).is_empty()
        (ghost,) = self.alex.visible_entities().of_type("text_display").snapshot()
        assert_that(ghost).has_display_text("Your quest").is_at((0.5, self.spot.y + 1, 2.5))
        self.assertFalse(self.alex.click_entity(ghost).event_fired)

    def test_a_block_that_is_changed_for_one_player(self):
        ground = self.spot.offset(-1, -1, 2)

        self.alex.execute_command(f"fixture fake-gold {words(ground)}")

        assert_that(self.alex).sees_block(ground, "gold_block").sees_block(self.spot, "air")
        self.assertEqual(self.sam.visible_block(ground), self.arena.block_at(ground).state())
        self.arena.set_block_at(ground, "red_wool")
        assert_that(self.alex).sees_block(ground, "red_wool")
        self.assertRaisesRegex(InvalidArgumentError, "view distance", self.alex.visible_block, ground.offset(x=500))

    def test_a_late_arrival_reads_blocks_and_signs_from_its_chunks(self):
        is_modern = Capability.BLOCK_STATES in self.server.capabilities
        high, sign = self.spot.offset(-2, 20, 1), self.spot.offset(z=2)
        self.arena.set_block_at(high, "oak_stairs[half=top,facing=east]" if is_modern else "lime_wool")
        written = self.arena.set_block_at(sign, "oak_sign").block_at(sign).set_sign(["Front"])
        if is_modern:
            written.set_sign(["", "Back"], back=True)

        late = self.bots.join(world=self.arena, at=(0.5, self.spot.y, 0.5))

        self.assertEqual(late.visible_block(high), self.arena.block_at(high).state())
        self.assertEqual(late.visible_sign(sign), written.sign())
        self.assertEqual((written.sign().front[0], written.sign().back[1]), ("Front", "Back" if is_modern else ""))

    def test_the_tab_list_has_a_header_a_footer_and_display_names(self):
        self.sam.execute_command("fixture tab [VIP] Sam")

        assert_that(self.sam).tab_list().has_header("Welcome", exact=True).has_footer("See you").has_entry_count(2)
        assert_that(self.alex).tab_list().has_entry(self.sam, "[VIP] Sam").has_entry(self.alex, self.alex.name)
        self.assertEqual(self.alex.tab_list().header, "")

    def test_a_team_decorates_and_hides_a_name_tag(self):
        self.addCleanup(self.server.execute_command, "fixture team-end")
        assert_that(self.alex).sees_name_tag(self.sam, self.sam.name).no.sees_in_team(self.sam, "red")

        self.alex.execute_command(f"fixture team {self.sam.name}")

        assert_that(self.alex).sees_in_team(self.sam, "red").sees_name_tag(self.sam, f"[Red] {self.sam.name}")
        assert_that(self.alex.execute_command("fixture team-hide")).no.sees_name_tag(self.sam)

    def test_a_player_who_has_left_has_no_view(self):
        self.sam.execute_command("fixture kick Bye")

        assert_that(self.alex).no.can_see(self.sam)
        self.assertRaises(PlayerUnavailableError, self.sam.can_see, self.alex)


@requires(Capability.PACKETS)
class OnePlayerTest(FixtureScenario):
    def test_commands_are_those_that_the_player_was_offered(self):
        player = self.bots.join()
        assert_that(player).is_offered_command("paint").no.is_offered_command("guarded")

        player.permissions.grant("fixture.guarded")

        assert_that(player).is_offered_command("/guarded")

    @requires(Capability.MINESTOM)
    def test_a_list_of_commands_stays_stale_until_it_is_sent_again(self):
        self.addCleanup(self.server.execute_command, "fixture remove-secret")
        player = self.bots.join().execute_command("fixture add-secret")

        self.assertEqual(player.tab_complete("/secr"), [])
        self.assertEqual(player.execute_command("fixture refresh").tab_complete("/secr"), ["/secret"])
        self.assertEqual(player.commands().find("fixture <words>").argument_type, "greedy_string")

    def test_a_menu_has_a_type(self):
        player = self.bots.join(permissions=["fixture.menu"]).execute_command("menu")

        assert_that(player.menu()).has_type(f"generic_9x{player.menu().snapshot().size // 9}")

    @requires(Capability.MINESTOM)
    def test_a_menu_is_the_one_that_the_player_was_last_sent(self):
        player = self.bots.join(permissions=["fixture.menu"]).execute_command("menu")

        assert_that(player.execute_command("fixture retitle Page 2").menu()).has_title("Page 2").no.is_empty()
        assert_that(player.execute_command("fixture ghost-close")).does_not_have_open_menu()
        ghost = assert_that(player.execute_command("fixture ghost-menu Fake").menu()).has_type("hopper")
        self.assertRaisesRegex(LightkeeperError, "does not have this menu open", ghost.is_empty)

    def test_plugin_messages_go_both_ways(self):
        player = self.bots.join(channels=["fixture:echo"]).send_plugin_message("fixture:echo", b"one")

        self.assertEqual(player.plugin_messages("fixture:echo"), [b"Re: one"])
        assert_that(player.clear_messages()).no.received_plugin_message("fixture:echo")
        late = self.bots.join().register_channel("fixture:echo").send_plugin_message("fixture:echo", b"two")
        assert_that(late).received_plugin_message("fixture:echo", b"Re: two", count=1)

    @requires(Capability.BUKKIT)
    def test_a_channel_that_was_not_registered_is_not_taken_for_a_silent_one(self):
        player = self.bots.join().send_plugin_message("fixture:echo", b"one")

        self.assertRaisesRegex(InvalidArgumentError, "has not registered", player.plugin_messages, "fixture:echo")

    def test_a_ping_is_answered_as_the_server_list_is(self):
        self.bots.join()

        assert_that(self.server.ping()).has_motd("Fixture server", exact=True).has_online_players(1)

    def test_a_push_is_received(self):
        player = self.bots.join().clear_messages()
        self.assertIsNone(player.received_velocity())

        assert_that(player.execute_command("fixture launch").received_velocity()).is_close_to(Vec3(0, 1, 0.5), 0.01)

    def test_each_subtitle_that_is_shown_is_recorded(self):
        if self.server.kind == "glowstone":
            self.skipTest("Glowstone cannot send a subtitle without a title")
        player = self.bots.join().execute_command("fixture title Go").execute_command("fixture subtitle Now")

        self.assertEqual(player.titles(), [Title("Go", "Get ready"), Title("Go", "Now")])

    @requires(Capability.SPRINT)
    def test_a_subtitle_after_its_title_has_faded_is_not_shown(self):
        if self.server.kind == "glowstone":
            self.skipTest("Glowstone cannot send a subtitle without a title")
        player = self.bots.join().execute_command("fixture title Go").wait_ticks(150)

        self.assertEqual(player.execute_command("fixture subtitle Late").titles(), [Title("Go", "Get ready")])

    @requires(Capability.MINESTOM)
    def test_a_component_reads_the_same_everywhere(self):
        player = self.enter_arena().clear_messages()
        sign = self.spot.offset(z=2)

        player.execute_command(f"fixture everywhere {words(sign)}")

        menu, sidebar, tab = player.menu().snapshot(), player.sidebar(), player.tab_list()
        texts = [
            *player.received_messages(), player.titles()[0].title, menu.title, menu.items[0].display_name,
            *menu.items[0].lore, sidebar.title, sidebar.lines[0].text, sidebar.lines[0].score_text, tab.header,
            tab.footer, tab.entries[0].display_name, player.visible_sign(sign).front[0],
            self.arena.block_at(sign).sign().front[0],
        ]  # fmt: skip
        self.assertEqual(texts, ["Buy shop.price[5]!"] * 13)
        assert_that(player.click_chat_component(player.chat_components()[0])).received_message(re.compile("^Bought"))

    @requires(Capability.DIALOGS, Capability.MINESTOM)
    def test_a_dialog_is_read_and_answered(self):
        player = self.bots.join().execute_command("fixture dialog")
        assert_that(player.dialog()).has_title("Order").has_text("How many?").has_button("Buy")

        player.answer_dialog("Buy", {"amount": 3, "note": "Soon 🙂"})

        assert_that(player).received_message("Ordered 3.0 of 7s: Soon 🙂").no.has_open_dialog()
        assert_that(player.execute_command("fixture dialog").answer_dialog("Ask")).received_message("Price of 5")
