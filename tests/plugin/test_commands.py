import tempfile
import unittest
from unittest import mock

from lightkeeper.plugin import Argument, Choice, Command, CommandError, Integer, Number
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper_doubles import Commands, CommandShapeErrors, Senders

DENIED = "You do not have permission to use this command."


class TreeTest(unittest.TestCase):
    def setUp(self):
        self.harness = Commands.harness("towns", self.enterContext(tempfile.TemporaryDirectory()))
        self.registration = self.harness.register(Commands.reference_tree())
        self.guest = self.harness.platform.join(Senders.player("Guest"))
        self.mayor = self.harness.platform.join(Senders.player("Mayor").grant("town.members.add", "town.motto"))

    def test_replies(self):
        cases = [
            (self.guest, "town", "town"),
            (self.mayor, "t PLOT m add guest", "add who=Guest"),
            (self.mayor, "town plot members add Guest BUILDER", "add who=Guest rank=builder"),
            (self.mayor, "town motto Live  and let live", "motto text=Live and let live"),
            (self.guest, "town plot claim 16", "claim size=16"),
            (self.guest, "town plot claim 17", "17 is too big. The most is 16."),
            (self.guest, "town plot claim 0", "0 is too small. The least is 1."),
            (self.guest, "town plot claim 1.5", "'1.5' is not a whole number."),
            (self.guest, "town plot claim nan", "'nan' is not a number."),
            (self.guest, "town plot claim", "Usage: /town plot claim <size>"),
            (self.guest, "town plot claim 1 2", "Usage: /town plot claim <size>"),
            (self.guest, "t plot", "Usage: /t plot <claim|members>"),
            (self.guest, "town nonsense", "Usage: /town [plot]"),
            (self.mayor, "town motto", "Usage: /town motto <text...>"),
            (self.mayor, "town plot members add Nobody", "Nobody is not online."),
            (self.mayor, "town plot members add Guest king", "'king' is not one of guest, builder."),
            (self.guest, "town plot members add Guest", DENIED),
            (Senders.console(), "town plot claim 1", "Only a player can use this command."),
        ]
        for sender, line, reply in cases:
            with self.subTest(line):
                self.assertEqual(self.harness.dispatch(sender, line), [reply])

    def test_completion(self):
        cases = [
            (self.guest, "town ", ["plot"]),
            (self.mayor, "town ", ["plot", "motto"]),
            (self.mayor, "town plot members add m", ["Mayor"]),
            (self.mayor, "town plot members add Guest ", ["guest", "builder"]),
            (self.mayor, "town plot members add Guest guest ", []),
            (self.guest, "town plot members add ", []),
            (self.mayor, "town nonsense ", []),
        ]
        for sender, line, offers in cases:
            with self.subTest(line):
                self.assertEqual(self.harness.tab_complete(sender, line), offers)

    def test_the_tree_can_be_asserted(self):
        paths = ["town", "town plot claim <size>", "town plot members", "town plot members add <who> [rank]"]
        self.harness.assert_tree(*paths, "town motto <text...>")
        with self.assertRaisesRegex(AssertionError, r"missing: \['town hall'\]\n  extra: \['town motto"):
            self.harness.assert_tree(*paths, "town hall")

    def test_cancelling_removes_every_label(self):
        self.registration.cancel()
        self.assertEqual((self.harness.paths(), self.harness.platform.unregistered_labels), ([], ["t", "town"]))
        self.assertRaisesRegex(AssertionError, "expected a command", self.harness.dispatch, self.guest, "town")

    def test_a_taken_alias_registers_nothing(self):
        with self.assertRaisesRegex(InvalidArgumentError, "/t is already registered"):
            self.harness.register(Command("trade", lambda sender: None, aliases=["t"]))
        self.assertIsNone(self.harness.platform.captured("trade"))

    def test_a_command_error_is_a_reply_and_any_other_fails_the_test(self):
        def pay(sender, amount):
            raise CommandError(f"You lack {1 / amount}.")

        self.harness.register(Command("pay", pay, arguments=[Argument("amount", Number())]))
        self.assertEqual(self.harness.dispatch(self.guest, "pay 0.5"), ["You lack 2.0."])
        self.assertRaisesRegex(AssertionError, "ZeroDivisionError", self.harness.dispatch, self.guest, "pay 0")

    def test_a_group_of_hidden_commands_shows_no_usage(self):
        self.harness.register(Command("admin", children=[Command("wipe", lambda sender: None, permission="wipe")]))
        self.assertEqual(self.harness.dispatch(self.guest, "admin"), [DENIED])

    def test_a_large_integer_is_exact(self):
        self.assertEqual(Integer().parse(self.harness.platform, "9007199254740993"), 9007199254740993)
        self.assertRaises(InvalidArgumentError, Choice, "a", "A")

    def test_every_illegal_declaration_is_refused(self):
        self.assertEqual(CommandShapeErrors.check(self.harness), [])
        careless = mock.Mock(spec=["register"])
        self.assertEqual(len(CommandShapeErrors.check(careless)), len(Commands.shape_errors()))
        careless.register.side_effect = lambda tree: tree.name and 1 / 0
        self.assertRegex(*CommandShapeErrors.check(careless), "^legal declaration: it was refused")
        for case in Commands.shape_errors():
            with self.subTest(case.name):
                self.assertRaises(InvalidArgumentError, case.declare)

    def test_the_catalogue_notices_a_lost_rule(self):
        with mock.patch.object(Command, "_check_signature"):
            self.assertIn("no sender parameter: it was accepted", CommandShapeErrors.check(self.harness))
        with mock.patch.object(Command, "_check_signature", side_effect=KeyError):
            self.assertIn("got KeyError()", CommandShapeErrors.check(self.harness)[0])
