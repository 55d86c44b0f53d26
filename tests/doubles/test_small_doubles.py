"""Senders, economies and log capture."""

import logging
import unittest
from decimal import Decimal
from uuid import UUID

from lightkeeper.plugin import Text
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError
from lightkeeper_doubles import Economies, Logs, Platforms, Senders


class SenderTest(unittest.TestCase):
    def test_rich_text_reads_back(self):
        steve = Senders.player("Steve")
        steve.assert_no_message_sent()
        steve.send_message("§aPlain")
        steve.send_message("Invited. ", Text("Accept", color="#00ff00", hover="Join them", click="/party accept"))
        self.assertEqual(steve.messages, ["Plain", "Invited. Accept"])
        self.assertEqual(steve.hover_text_of_message_containing("Invited"), "Join them")
        self.assertEqual(steve.click_value_of_message_containing("Invited"), "/party accept")
        self.assertIsNone(steve.hover_text_of_message_containing("Plain"))
        self.assertEqual([steve.any_message_contains(text) for text in ("d. A", "Decline")], [True, False])

    def test_failures_show_the_messages(self):
        console = Senders.console()
        console.send_message("Saved")
        console.assert_any_message_contains("Save")
        self.assertRaisesRegex(
            AssertionError, r"'Lost'\n  actual: \['Saved'\]", console.assert_any_message_contains, "Lost"
        )
        self.assertRaisesRegex(AssertionError, "CONSOLE .* no message", console.assert_no_message_sent)

    def test_permissions_and_leaving(self):
        steve = Senders.player("Steve").grant("a", "b", "c.*").revoke("b")
        self.assertEqual([steve.has_permission(node) for node in ("a", "b", "c.d")], [True, False, False])
        self.assertTrue(Senders.console().has_permission("b"))
        steve.online(False).send_message("Too late")
        self.assertEqual((steve.is_online(), steve.messages, steve.missed_messages), (False, [], ["Too late"]))

    def test_identity(self):
        self.assertEqual(Senders.player("Notch").unique_id, UUID("b50ad385-829d-3141-a216-7e7d7539ba7f"))
        self.assertEqual(Senders.player("Notch", UUID(int=1)).unique_id, UUID(int=1))


class EconomyTest(unittest.TestCase):
    def test_movements_are_recorded_and_builds_are_independent(self):
        alex = UUID(int=1)
        builder = Economies.in_memory().balance(alex, 10)
        economy = builder.build()
        self.assertEqual([economy.withdraw(alex, amount) for amount in (Decimal("2.5"), 8)], [True, False])
        self.assertEqual((economy.balance(alex), economy.movements), (Decimal("7.5"), [(alex, Decimal("-2.5"))]))
        self.assertEqual(builder.build().balance(alex), 10)

    def test_refusals(self):
        economy = Economies.in_memory().build()
        self.assertRaises(InvalidArgumentError, economy.deposit, UUID(int=1), 0.1)
        self.assertRaises(InvalidArgumentError, economy.balance, "Alex")
        self.assertRaisesRegex(LightkeeperError, "no economy", Economies.absent().deposit, UUID(int=1), 1)


class LogsTest(unittest.TestCase):
    def setUp(self):
        self.platform = Platforms.strict().install()

    def log_then_fail(self):
        self.platform.logger.error("About to fail")
        raise KeyError

    def test_both_kinds_of_logger_are_heard_and_logging_is_put_back(self):
        root = logging.getLogger()
        before = (root.level, list(root.handlers), logging.getLogRecordFactory())
        lines = Logs.capture(lambda: (self.platform.logger.info("%d", 1), logging.getLogger("shop").info("2")))
        self.assertEqual(lines, ["1", "2"])
        self.assertEqual((root.level, root.handlers, logging.getLogRecordFactory()), before)

    def test_an_exception_is_never_lost(self):
        self.assertRaisesRegex(AssertionError, "KeyError.*About to fail", Logs.capture, self.log_then_fail)
        lines = []
        self.assertRaises(KeyError, Logs.capture_throwing, self.log_then_fail, lines)
        self.assertEqual(lines, ["About to fail"])
        self.assertEqual(Logs.capture_throwing(int), [])
