"""The port between plugin code and whatever keeps players' money."""

from decimal import Decimal
from typing import Protocol
from uuid import UUID


class Economy(Protocol):
    """Hand one to your plugin when you build it.

    An amount is exact, so never a float. One that is negative or not finite raises InvalidArgumentError.
    """

    def is_available(self) -> bool:
        """Whether there is an economy at all. If not, the other methods raise LightkeeperError."""

    def balance(self, account: UUID) -> Decimal:
        """What the account holds. One that was never used holds 0."""

    def deposit(self, account: UUID, amount: Decimal | int) -> None:
        """Add to the balance."""

    def withdraw(self, account: UUID, amount: Decimal | int) -> bool:
        """Take `amount` and return true, or take nothing if the balance is smaller."""
