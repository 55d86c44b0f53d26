import json
import math
from dataclasses import replace

from lightkeeper import (
    BossBar,
    InventorySnapshot,
    ItemSnapshot,
    MalformedDataError,
    PlayerUnavailableError,
    Sidebar,
    SidebarLine,
    Sound,
    Title,
    Unavailable,
    Vec3,
    assert_that,
)
from tests.handles.recording import ALEX, CLOSED, SHOP, RecordingCase, chat, in_turn

OFFER = json.dumps(
    [
        "",
        {"text": "[Yes]", "click_event": {"action": "run_command", "command": "/yes"}},
        {"text": "[Edit]", "click_event": {"action": "suggest_command", "command": "/edit "}},
        {"text": "?", "hover_event": {"action": "show_text", "value": "Costs 5"}},
    ]
)
RUNS = "actual: 2 click runs", '"[Yes]": run_command "/yes"', '"[Edit]": suggest_command "/edit "'


class StateTest(RecordingCase):
    def test_fields(self):
        self.answers.update({"bots.snapshot": ALEX, "worlds.names": ["world", "arena"]})
        for check, passing, failing, claim, actual in [
            ("has_name", ["Alex"], ["Sam"], 'have the name "Sam"', '"Alex"'),
            ("is_at", [(4, 68, 2), 5], [(4, 68, 2), 4.9], "be at (4, 68, 2), within 4.9", "(1, 64, 2), off by 5"),
            ("is_in_world", [self.world], ["arena"], 'be in the world "arena"', '"world"'),
            ("has_health", [20], [19, 0.5], "have 19 health, within 0.5", "20, off by 1"),
            ("has_game_mode", ["survival"], ["creative"], "be in creative mode", "survival"),
            ("has_locale", ["en_US"], ["de_de"], 'have the locale "de_de"', '"en_us"'),
        ]:
            with self.subTest(check):
                lines = f"expected Alex to {claim}", f"actual: {actual}"
                self.assert_decides(assert_that(self.alex), check, passing, failing, *lines)

    def test_flags(self):
        usual = assert_that(ALEX)
        other = assert_that(replace(ALEX, is_op=True, is_sneaking=True, is_invulnerable=False, is_dead=True, health=0))
        for check, passing, failing, claim, actual in [
            ("is_op", other, usual, "an operator", "not an operator"),
            ("is_sneaking", other, usual, "sneaking", "not sneaking"),
            ("is_invulnerable", usual, other, "invulnerable", "not invulnerable"),
            ("is_dead", other, usual, "dead", "20 health"),
            ("is_alive", usual, other, "alive", "0 health"),
        ]:
            self.assert_tells_apart(check, passing, failing, f"expected Alex to be {claim}", f"actual: {actual}")

    def test_online(self):
        self.answers["bots.is_online"] = in_turn(True, False)
        subject = assert_that(self.alex).is_online().is_offline()
        self.assert_fails(subject.is_online, "expected Alex to be online", "actual: not online")

    def test_a_live_subject_reads_once_a_check_and_a_snapshot_never(self):
        self.answers["bots.snapshot"] = in_turn(ALEX, replace(ALEX, health=3), replace(ALEX, health=1))
        frozen = assert_that(self.alex).has_health(20).snapshot()
        frozen.has_health(3).has_health(3)
        self.assert_calls(*[("bots.snapshot", "Alex")] * 2)

    def test_a_failed_read_is_no_absence(self):
        gone = PlayerUnavailableError("Alex", Unavailable.DISCONNECTED)
        self.answers.update({"menus.snapshot": gone, "bots.inventory": gone})
        subject = assert_that(self.alex)
        self.assertRaises(PlayerUnavailableError, subject.does_not_have_open_menu)
        self.assertRaises(PlayerUnavailableError, subject.does_not_have_item_in_inventory, "stone")

    def test_a_position_that_is_not_finite_fails_even_when_negated(self):
        subject = assert_that(replace(ALEX, position=Vec3(math.inf, 0, 0))).no
        lines = "expected Alex not to be at (0, 0, 0), within 1", "actual: (inf, 0, 0), which cannot be compared"
        self.assert_fails(lambda: subject.is_at((0, 0, 0), 1), *lines)

    def test_permissions(self):
        self.answers["bots.has_permission"] = lambda _, node: node == "a"
        subject = assert_that(self.alex).does_not_have_permission("b")
        lines = "expected Alex to have the permission b", "actual: not granted"
        self.assert_decides(subject, "has_permission", ["a"], ["b"], *lines)
        lines = "expected Alex not to have the permission a", "actual: granted"
        self.assert_fails(lambda: subject.does_not_have_permission("a"), *lines)

    def test_menus(self):
        self.answers["menus.snapshot"] = in_turn(SHOP, SHOP, SHOP, CLOSED)
        subject = assert_that(self.alex).has_open_menu()
        subject.menu().has_title("Shop")
        self.assert_fails(subject.does_not_have_open_menu, "expected Alex not to have an open menu", f"actual: {SHOP}")
        self.assert_fails(subject.has_open_menu, "expected Alex to have an open menu", "actual: no menu is open")

    def test_inventory(self):
        self.answers["bots.inventory"] = InventorySnapshot((ItemSnapshot(0, "minecraft:stone", 5),))
        subject = assert_that(self.alex).does_not_have_item_in_inventory("dirt").has_equipped("main_hand", "stone")
        lines = "expected inventory of Alex to have 4 of stone", "actual: it has 5", "inventory: 0 stone x5"
        self.assert_decides(subject, "has_item_in_inventory", ["stone"], ["stone", 4], *lines)
        self.assertRaisesRegex(AssertionError, "not to have stone", subject.does_not_have_item_in_inventory, "stone")

    def test_bad_input(self):
        subject = assert_that(self.alex)
        self.assert_refused(
            [
                (lambda: subject.is_at((0, 0, 0), math.nan), "a tolerance must be a finite number of at least 0"),
                (lambda: subject.has_health(1, -1), "not -1"),
                (lambda: subject.has_game_mode("god"), "not 'god'"),
                (lambda: subject.received_message("§a"), "not blank"),
                (lambda: subject.received_message(5), "not 5"),
            ]
        )


class ChatTest(RecordingCase):
    def test_messages_match_and_show_as_plain_text(self):
        self.answers["screen.chat_components"] = chat('"§aHello\\nthere"', OFFER)
        subject = assert_that(self.alex).received_message("there\n[Yes]")
        lines = 'expected Alex to have received a message with "Bye"', "actual: 2 messages", r'"Hello\nthere"'
        self.assert_decides(subject, "received_message", ["§aHello"], ["Bye"], *lines, '"[Yes][Edit]?"')
        self.assertEqual(subject.received_messages(), ["Hello\nthere", "[Yes][Edit]?"])
        self.assertEqual(subject.received_messages_text(), "Hello\nthere\n[Yes][Edit]?")
        self.assertEqual(subject.chat_components()[1].json, OFFER)

    def test_evidence_is_bounded(self):
        self.answers["screen.chat_components"] = chat(*[json.dumps("x" * 1000)] * 50)
        first = 'expected Alex to have received a message with "y"', "actual: 50 messages, of which the last 10 are"
        self.assert_fails(lambda: assert_that(self.alex).received_message("y"), *first, *[f'"{"x" * 300}"...'] * 10)

    def test_clickable_text(self):
        self.answers["screen.chat_components"] = chat(OFFER)
        claim = 'expected Alex to have the clickable text "][E"'
        self.assert_decides(assert_that(self.alex), "has_clickable_chat_text", ["Yes"], ["][E"], claim, *RUNS)

    def test_a_malformed_component_proves_no_absence(self):
        self.answers["screen.chat_components"] = chat("{", OFFER)
        subject = assert_that(self.alex).has_clickable_chat_text("Yes")
        self.assertRaisesRegex(AssertionError, "1 malformed component could", subject.has_clickable_chat_text, "No")
        self.assertRaises(MalformedDataError, subject.no.has_clickable_chat_text, "No")
        self.assertRaises(MalformedDataError, subject.no.received_message, "No")
        self.assertRaises(MalformedDataError, assert_that(*chat("{")).no.runs_command, "a", "/b")

    def test_text_and_command_must_share_a_run(self):
        subject = assert_that(*chat(OFFER))
        for check, passing, failing, claim in [
            ("has_clickable_text", ["Edit"], ["?"], 'have the clickable text "?"'),
            ("runs_command", ["Yes", "/yes"], ["Edit", "/yes"], 'run "/yes" on a click on "Edit"'),
            ("suggests_command", ["Edit", "/edit "], ["Edit", "/edit"], 'suggest "/edit" on a click on "Edit"'),
        ]:
            self.assert_decides(subject, check, passing, failing, f'expected message "[Yes][Edit]?" to {claim}', *RUNS)
        lines = 'expected message "[Yes][Edit]?" to have a tooltip with "6"', "actual: 1 tooltip", '"Costs 5"'
        self.assert_decides(subject, "has_hover_text", ["5"], ["6"], *lines)


class ScreenTest(RecordingCase):
    def test_what_a_player_sees(self):
        self.answers["screen.action_bars"] = chat('"Mana 5"')
        self.answers["screen.titles"] = [Title("Go"), Title("Won", "by 3")]
        self.answers["screen.boss_bars"] = [BossBar("Raid", 0.5, "red")]
        self.answers["screen.sidebar"] = Sidebar("Stats", (SidebarLine("Kills: 2", 1),))
        self.answers["screen.sounds"] = [Sound("minecraft:ui.click", 1, 1)]
        for check, passing, claim, actual, *evidence in [
            ("received_action_bar", "Mana", 'received an action bar with "x"', "1 action bar", '"Mana 5"'),
            ("received_title", "by 3", 'received a title with "x"', "2 titles", '"Go"', '"Won" over "by 3"'),
            ("has_boss_bar", "Raid", 'a boss bar with "x"', "1 boss bar", '"Raid" (red, 50%)'),
            ("has_sidebar", "Stats", 'a sidebar titled "x"', '"Stats"'),
            ("has_sidebar_line", "Kills", 'a sidebar line with "x"', "1 line", '"Kills: 2"'),
            ("heard_sound", "ui.click", "heard x", "1 sound", "ui.click"),
        ]:
            with self.subTest(check):
                lines = f"expected Alex to have {claim}", f"actual: {actual}", *evidence
                self.assert_decides(assert_that(self.alex), check, [passing], ["x"], *lines)

    def test_no_sidebar(self):
        self.answers["screen.sidebar"] = None
        for check in (assert_that(self.alex).has_sidebar, assert_that(self.alex).has_sidebar_line):
            self.assertRaisesRegex(AssertionError, "actual: no sidebar$", check, "x")
