"""A newcomer's mistakes get an error that names them."""

import unittest
from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from lightkeeper import InvalidArgumentError
from lightkeeper.plugin import Choice, CommandError, MemoryStorage, PlayerData, Section, StorageError
from lightkeeper_doubles import Platforms, Senders


@dataclass
class Coins(Section):
    amount: int = 0

    @cached_property
    def doubled(self):
        return 2 * self.amount


class SlipsTest(unittest.TestCase):
    def setUp(self):
        self.platform = Platforms.lenient().install()
        self.data = PlayerData(MemoryStorage())
        self.addCleanup(self.data.storage.close)

    def test_a_mistyped_field_saves_nothing(self):
        player = uuid4()
        with self.assertRaisesRegex(StorageError, "no field 'amuont'"), self.data.edit(Coins, player) as coins:
            coins.amount, coins.amuont = 1, 5
        self.assertEqual(self.data.get(Coins, player), Coins(0))

    def test_a_cached_property_is_no_mistyped_field(self):
        player = uuid4()
        with self.data.edit(Coins, player) as coins:
            coins.amount = coins.doubled + 1
        self.assertEqual(self.data.get(Coins, player), Coins(1))

    def test_completion_may_yield_its_offers(self):
        def complete(sender, words):
            yield "home"

        self.platform.register_command("warp", print, complete=complete)
        self.assertEqual(self.platform.tab_complete(Senders.console(), "warp h"), ["home"])

    def test_wrong_arguments(self):
        def task():
            yield

        for slip, advice in (
            (lambda: self.data.get(Coins, Senders.player("Alex")), "such as player.unique_id"),
            (lambda: self.platform.schedule(task), "cannot use yield"),
            (lambda: self.platform.join("Alex"), "expected a Senders.player"),
            (lambda: Choice(["on", "off"]), "each word of Choice"),
        ):
            with self.subTest(advice):
                self.assertRaisesRegex(InvalidArgumentError, advice, slip)

    def test_a_command_error_reaches_the_sender_without_a_tree(self):
        def refuse(sender, words):
            raise CommandError("Not now.")

        self.platform.register_command("warp", refuse)
        alex = self.platform.join(Senders.player("Alex"))
        self.platform.dispatch(alex, "warp")
        self.assertEqual(alex.messages, ["Not now."])
