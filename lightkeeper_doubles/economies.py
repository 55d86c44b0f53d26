"""An economy that works, and one that is not there."""

import threading
from decimal import Decimal
from typing import NoReturn, Self
from uuid import UUID

from lightkeeper.plugin.economy import Economy
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError


def _exact(amount: Decimal | int) -> Decimal:
    if type(amount) not in (Decimal, int) or not Decimal(amount).is_finite() or amount < 0:
        raise InvalidArgumentError(f"an amount of money is an int or a Decimal, finite and 0 or more, not {amount!r}")
    return Decimal(amount)


def _account(account: UUID) -> UUID:
    if not isinstance(account, UUID):
        raise InvalidArgumentError(f"an account is a UUID, such as player.unique_id, not {account!r}")
    return account


class InMemoryEconomy(Economy):
    """An `Economy`. `movements` lists each change that it made, as an account and a signed amount."""

    def __init__(self, balances: dict[UUID, Decimal]) -> None:
        self.movements: list[tuple[UUID, Decimal]] = []
        self._balances = dict(balances)
        self._lock = threading.Lock()

    def is_available(self) -> bool:
        return True

    def balance(self, account: UUID) -> Decimal:
        return self._balances.get(_account(account), Decimal(0))

    def deposit(self, account: UUID, amount: Decimal | int) -> None:
        self._move(account, _exact(amount))

    def withdraw(self, account: UUID, amount: Decimal | int) -> bool:
        return self._move(account, -_exact(amount))

    def _move(self, account: UUID, change: Decimal) -> bool:
        with self._lock:
            after = self.balance(account) + change
            if after >= 0:
                self._balances[account] = after
                self.movements.append((account, change))
            return after >= 0


class EconomyBuilder:
    """Builds an in-memory economy with opening balances."""

    def __init__(self) -> None:
        self._balances: dict[UUID, Decimal] = {}

    def balance(self, account: UUID, amount: Decimal | int) -> Self:
        """Set the opening balance of an account, and return this builder."""
        self._balances[_account(account)] = _exact(amount)
        return self

    def build(self) -> InMemoryEconomy:
        """Return a new economy with the opening balances."""
        return InMemoryEconomy(self._balances)


class _AbsentEconomy:
    def is_available(self) -> bool:
        return False

    def balance(self, account: UUID, amount: Decimal | int = 0) -> NoReturn:
        raise LightkeeperError("this server has no economy. Ask economy.is_available() first.")

    deposit = withdraw = balance


class Economies:
    """Economies to hand to plugin code."""

    @staticmethod
    def in_memory() -> EconomyBuilder:
        """Start building a working economy that keeps its balances in memory."""
        return EconomyBuilder()

    @staticmethod
    def absent() -> Economy:
        """Return the economy of a server that has none: `is_available()` is False, and every other call raises."""
        return _AbsentEconomy()
