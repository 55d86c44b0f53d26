"""The answers with which a Python `Economy` stands behind Vault's interface."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any, Protocol
from uuid import UUID

from ...values.errors import InvalidArgumentError
from ...values.java import VAULT_DESCRIPTION, vault_format
from ..player import Player


class Accounts(Protocol):
    """The methods of `lightkeeper.plugin.Economy`."""

    def is_available(self) -> bool: ...
    def balance(self, account: UUID) -> Decimal: ...
    def deposit(self, account: UUID, amount: Decimal | int) -> None: ...
    def withdraw(self, account: UUID, amount: Decimal | int) -> bool: ...


class VaultAnswers:
    """Each of Vault's methods takes a player or a name first, and may take a world's name, which is ignored."""

    def __init__(self, economy: Accounts, java_type: Callable[[str], Any]) -> None:
        missing = [name for name in ("is_available", "balance", "deposit", "withdraw") if not hasattr(economy, name)]
        if missing:
            raise InvalidArgumentError(
                f"{economy!r} is not an Economy: it has no {missing[0]}(). Pass Economies.in_memory().build()."
            )
        self._economy = economy
        self._java_type = java_type

    def by_method(self) -> dict[str, object]:
        answers: dict[str, Callable[..., object]] = {
            "isEnabled": self._economy.is_available,
            "format": vault_format,
            "hasAccount": lambda *_: True,
            "createPlayerAccount": lambda *_: False,  # Every account exists already.
            "getBalance": lambda who, *_: self._economy.balance(self._account(who)),
            "has": lambda who, *rest: self._economy.balance(self._account(who)) >= _exact(rest[-1]),
            "depositPlayer": lambda who, *rest: self._transfer(who, rest[-1], deposit=True),
            "withdrawPlayer": lambda who, *rest: self._transfer(who, rest[-1], deposit=False),
        }
        return {**VAULT_DESCRIPTION, **answers}

    def _account(self, who: Any) -> UUID:
        if isinstance(who, str):
            who = self._java_type("org.bukkit.Bukkit").getOfflinePlayer(who)
        account: UUID = who.unique_id if isinstance(who, Player) else who.getUniqueId()
        return account

    def _transfer(self, who: object, amount: float, *, deposit: bool) -> object:
        account, exact, problem = self._account(who), _exact(amount), None
        if not exact.is_finite() or exact < 0:
            problem = f"Cannot {'deposit' if deposit else 'withdraw'} {amount}"
        elif deposit:
            self._economy.deposit(account, exact)
        elif not self._economy.withdraw(account, exact):
            problem = "Insufficient funds"
        response = self._java_type("net.milkbowl.vault.economy.EconomyResponse")
        outcome = "FAILURE" if problem else "SUCCESS"
        return response(0 if problem else amount, self._economy.balance(account), outcome, problem)


def _exact(amount: float) -> Decimal:
    """The shortest decimal that is this double, so that 0.1 stays 0.1."""
    return Decimal(repr(amount))
