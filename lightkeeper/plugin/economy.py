"""The port between plugin code and whatever keeps players' money."""

from decimal import Decimal
from typing import Protocol
from uuid import UUID


class Economy(Protocol):
    """Players' money. Pass an implementation to your plugin when you build it.

    An amount is exact, so never a float. One that is negative or not finite raises InvalidArgumentError.
    """

    def is_available(self) -> bool:
        """Whether there is an economy at all. If not, the other methods raise LightkeeperError."""

    def balance(self, account: UUID) -> Decimal:
        """Return the account's balance. An account that was never used holds 0."""

    def deposit(self, account: UUID, amount: Decimal | int) -> None:
        """Add `amount` to the account's balance."""

    def withdraw(self, account: UUID, amount: Decimal | int) -> bool:
        """Take `amount` and return true, or take nothing if the balance is smaller."""
