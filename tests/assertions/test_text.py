import json
import re
import warnings

from lightkeeper import (
    BossBar,
    CommandResult,
    ItemSnapshot,
    LightkeeperWarning,
    Sidebar,
    SidebarLine,
    Title,
    assert_that,
)
from tests.handles.recording import SHOP, RecordingCase, chat

DENIED = {"text": "[Shop] ", "color": "gold", "extra": [{"text": "Denied", "color": "red"}, " for now"]}


class TextCase(RecordingCase):
    def setUp(self):
        super().setUp()
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", LightkeeperWarning)

    def receive(self, *messages):
        self.answers["screen.chat_components"] = chat(*map(json.dumps, messages))

    def assert_outcome(self, check, holds, *arguments, subject=None, **options):
        """The check passes just when `holds`, and its negation just when not."""
        subject = assert_that(subject or self.alex)
        with self.subTest(arguments=arguments, options=options):
            getattr(subject if holds else subject.no, check)(*arguments, **options)
            with self.assertRaises(AssertionError):
                getattr(subject.no if holds else subject, check)(*arguments, **options)


class MessagesTest(TextCase):
    def test_the_whole_text(self):
        self.receive("Balance: $1000", "")
        self.assert_outcome("received_message", False, "Balance: $100", exact=True)
        self.assert_outcome("received_message", True, "Balance: $1000", exact=True)
        self.assert_outcome("received_message", True, "", exact=True)

    def test_a_pattern_is_searched_for_in_each_message(self):
        self.receive("Balance: $1000", "Bye")
        self.assert_outcome("received_message", True, re.compile(r"\$\d+$"))
        self.assert_outcome("received_message", False, re.compile(r"\$100\b"))
        self.assert_outcome("received_message", False, re.compile(r"1000\sBye"))
        self.assert_outcome("received_message", False, re.compile("Balance"), exact=True)
        self.assert_outcome("received_message", True, re.compile("b|bye", re.IGNORECASE), exact=True)

    def test_the_colour_is_that_of_the_match(self):
        self.receive(DENIED, "§aPaid §r5")
        for wanted, color, holds in [
            ("Denied", "red", True),
            ("Denied ", "#FF5555", True),
            ("Denied", "gold", False),
            ("Denied for", "red", False),
            ("for now", "GOLD", True),
            ("e", "red", True),
            (re.compile(r"\w+"), "red", True),
            ("Paid", "green", True),
            ("5", "white", True),
        ]:
            self.assert_outcome("received_message", holds, wanted, color=color)

    def test_the_count_is_of_messages(self):
        self.receive("Paid, Paid", "§cPaid", "Bye")
        for count in range(4):
            self.assert_outcome("received_message", count == 2, "Paid", count=count)
        self.assert_outcome("received_message", True, "Paid", color="red", count=1)
        self.assert_outcome("received_message", True, "Refund", count=0)

    def test_a_failure_shows_what_was_compared(self):
        self.receive(DENIED)
        self.assert_fails(
            lambda: assert_that(self.alex).received_message("Denied", color="green", count=1),
            'expected Alex to have received 1 message with "Denied" in green',
            "actual: 0 of 1 message",
            '"[Shop] " (gold) "Denied" (red) " for now" (gold)',
        )
        self.assert_fails(
            lambda: assert_that(self.alex).received_message(re.compile(r"\d"), exact=True),
            r"expected Alex to have received a message matching exactly /\d/",
            "actual: 1 message",
            '"[Shop] Denied for now"',
        )

    def test_a_misleading_match_warns(self):
        for received, wanted, fragment in [
            ("Balance: $1000", "Balance: $100", "another number"),
            ("Balance: $100,000", "$100", "another number"),
            ("Balance: $100.50", "$100", "another number"),
            ("You have 15 coins", "5 coins", "another number"),
            ("You have 0.5 coins", "5 coins", "another number"),
            ("Balance: none", re.compile(r"\d*"), "no characters"),
            ("Alex was unbanned", "banned", "the opposite"),
            ("§cDenied", "§aDenied", r'another colour, in "Denied" \(red\)'),
        ]:
            self.receive(received)
            with self.subTest(received), self.assertWarnsRegex(LightkeeperWarning, fragment):
                assert_that(self.alex).received_message(wanted)

    def test_an_absence_that_is_due_to_spelling_warns(self):
        self.receive("Balance: $100", "The SECRET shop")
        for wanted, fragment in [
            (r"Balance: \$\d+", "use re.compile"),
            (re.compile("Balance: $100"), "can never match"),
            ("secret", "in another case"),
        ]:
            with self.subTest(wanted), self.assertWarnsRegex(LightkeeperWarning, fragment):
                assert_that(self.alex).no.received_message(wanted)
        for wanted in ("OP", "Wait...", re.compile(r"\$5|[$]6|Balance$"), re.compile("secret")):
            self.assert_outcome("received_message", False, wanted)

    def test_a_faithful_match_does_not(self):
        self.receive("Balance: $1000", "Balance: $100.00.", "§aDenied", "5 diamonds, 7, 8", "Go into it")
        for wanted in ("Balance: $100", "§aDenied", "5 diamond", "7", "to it"):
            self.assert_outcome("received_message", True, wanted)

    def test_bad_input(self):
        check = assert_that(self.alex).received_message
        self.assert_refused(
            [
                (lambda: check("a", color="grey"), "Did you mean 'gray'?"),
                (lambda: check("a", count=-1), "not -1"),
                (lambda: check("a", exact="a"), "exact must be True or False"),
                (lambda: check(re.compile(b"a")), "text or a pattern"),
            ]
        )


class OtherTextTest(TextCase):
    def test_each_check_takes_a_pattern_and_exact(self):
        text = "Raid at noon"
        events = {"click_event": {"action": "run_command", "command": "/go"}}
        self.receive({"text": text, **events, "hover_event": {"action": "show_text", "value": text}})
        self.answers["screen.action_bars"] = chat(json.dumps(text))
        self.answers["screen.titles"] = [Title("Go", text)]
        self.answers["screen.boss_bars"] = [BossBar(text, 1, "red")]
        self.answers["screen.sidebar"] = Sidebar(text, (SidebarLine(text, 1),))
        item = ItemSnapshot(0, "minecraft:stone", display_name=text, lore=(text,))
        for subject, checks in [
            (self.alex, "received_action_bar received_title has_boss_bar has_sidebar has_sidebar_line"),
            (self.alex, "has_clickable_chat_text"),
            (self.alex.chat_components()[0], "has_text has_clickable_text has_hover_text"),
            (CommandResult(True, (text,)), "has_output"),
            (item, "has_display_name has_lore"),
        ]:
            for check in checks.split():
                self.assert_outcome(check, True, re.compile("at n..n"), subject=subject)
                self.assert_outcome(check, False, re.compile("^at"), subject=subject)
                self.assert_outcome(check, True, "Raid", exact=False, subject=subject)
                self.assert_outcome(check, False, "Raid", exact=True, subject=subject)
                self.assert_outcome(check, True, text, exact=True, subject=subject)

    def test_a_name_is_whole_by_default(self):
        self.assert_outcome("has_title", False, "Sho", subject=SHOP)
        self.assert_outcome("has_title", True, re.compile("Sho"), subject=SHOP)
