"""What the in-memory economy answers through Vault's methods. The Java side needs a Bukkit server with Vault."""

import unittest
from decimal import Decimal
from types import SimpleNamespace
from uuid import uuid4

from lightkeeper import InvalidArgumentError
from lightkeeper.handles.java.vault import VaultAnswers
from lightkeeper_doubles import Economies

ID = uuid4()
ALEX = SimpleNamespace(getUniqueId=lambda: ID)
CLASSES = {
    "org.bukkit.Bukkit": SimpleNamespace(getOfflinePlayer={"Alex": ALEX}.get),
    "net.milkbowl.vault.economy.EconomyResponse": lambda *fields: fields,
}


class VaultTest(unittest.TestCase):
    def setUp(self):
        self.economy = Economies.in_memory().balance(ID, Decimal("0.3")).build()
        self.vault = SimpleNamespace(**VaultAnswers(self.economy, CLASSES.get).by_method())

    def test_doubles_become_exact_amounts_by_player_or_name_in_any_world(self):
        self.vault.withdrawPlayer(ALEX, 0.1)
        self.assertEqual(self.vault.withdrawPlayer("Alex", "nether", 0.2), (0.2, 0, "SUCCESS", None))
        self.vault.depositPlayer(ALEX, "nether", 5.0)
        self.assertEqual([change for _, change in self.economy.movements], [Decimal("-0.1"), Decimal("-0.2"), 5])
        self.assertEqual((self.vault.has("Alex", 5.0), self.vault.has(ALEX, "nether", 5.01)), (True, False))
        self.assertEqual(self.vault.getBalance("Alex", "nether"), 5)

    def test_a_payment_that_cannot_be_made_fails_and_moves_nothing(self):
        attempts = [(self.vault.withdrawPlayer, amount) for amount in (0.31, -1.0, float("nan"))]
        for pay, amount in *attempts, (self.vault.depositPlayer, -1.0), (self.vault.depositPlayer, float("inf")):
            self.assertEqual(pay(ALEX, amount)[:3], (0, Decimal("0.3"), "FAILURE"))
        self.assertEqual(self.economy.movements, [])

    def test_a_builder_is_not_an_economy(self):
        with self.assertRaisesRegex(InvalidArgumentError, r"not an Economy.*build\(\)"):
            VaultAnswers(Economies.in_memory(), CLASSES.get)
