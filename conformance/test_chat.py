"""Chat, components and completion."""

from lightkeeper import InvalidArgumentError, assert_that

from .scenario import FixtureScenario, Scenario


class ChatTest(Scenario):
    def test_everyone_has_a_message_when_the_action_returns(self):
        speaker, listener = self.bots.join_many(2)

        speaker.chat("Grüße, 世界 🙂")

        for player in (speaker, listener):
            assert_that(player).received_message("Grüße, 世界 🙂")

    def test_text_that_would_get_a_player_kicked_is_refused(self):
        player = self.bots.join()

        for text in ("x" * 257, "§cRed", "two\nlines"):
            self.assertRaises(InvalidArgumentError, player.chat, text)

        assert_that(player.chat("x" * 256)).is_online().received_message("x" * 256)

    def test_a_cleared_message_satisfies_nothing(self):
        player = self.bots.join().chat("Old news")

        assert_that(player.clear_messages()).no.received_message("Old news")


class ComponentsTest(FixtureScenario):
    def setUp(self):
        self.player = self.bots.join()

    def test_legacy_formatting_is_left_out(self):
        self.assertEqual(self.replies(self.player, "fixture legacy"), ["Green and bold"])

    def test_translated_text_shows_its_key_and_arguments(self):
        self.assertEqual(self.replies(self.player, "fixture translated"), ["fixture.score[Alex, 3]"])

    def test_a_click_run_spans_a_change_of_colour(self):
        self.assertEqual(self.replies(self.player, "fixture question"), ["Sure? [Confirm] [Edit]"])

        question = assert_that(self.player.chat_components()[-1]).has_hover_text("No way back")

        question.runs_command("[Confirm]", "/fixture echo Confirmed").suggests_command("[Edit]", "/paint ")
        question.no.has_clickable_text("Sure?").no.runs_command("[Edit]", "/fixture echo Confirmed")

    def test_a_click_runs_the_command(self):
        self.player.execute_command("fixture question").click_chat_component("Confirm")

        self.assertEqual(self.player.received_messages()[-1], "Confirmed")

    def test_a_failure_shows_text_and_not_json(self):
        self.player.clear_messages().execute_command("fixture question")

        with self.assertRaises(AssertionError) as caught:
            assert_that(self.player).received_message("Certain?")

        self.assertIn("Sure? [Confirm] [Edit]", str(caught.exception))
        self.assertNotIn("{", str(caught.exception))


class CompletionTest(FixtureScenario):
    def setUp(self):
        self.player = self.bots.join()

    def test_a_command_and_its_argument(self):
        self.assertEqual(self.player.tab_complete("/pain"), ["/paint"])
        self.assertEqual(self.player.tab_complete("/paint gr"), ["green", "grey"])
        self.assertEqual(self.player.tab_complete("/paint "), ["green", "grey", "red"])

    def test_nothing_to_offer_is_an_empty_list_and_not_the_last_answer(self):
        self.player.tab_complete("/paint gr")

        self.assertEqual(self.player.tab_complete("/paint blue"), [])
        self.assertEqual(self.player.tab_complete("/nonsense a"), [])

    def test_a_guarded_command_is_offered_only_after_a_grant(self):
        self.assertEqual(self.player.tab_complete("/guar"), [])

        self.player.permissions.grant("fixture.guarded")

        self.assertEqual(self.player.tab_complete("/guar"), ["/guarded"])
