"""The contract of an `Economy`."""

from decimal import Decimal
from functools import partial
from typing import NamedTuple
from uuid import UUID, uuid4

from lightkeeper.plugin.economy import Economy
from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError

from .clauses import NotChecked, Suite, Violation, expect, expect_equal, expect_refusal


class _Account(NamedTuple):
    economy: Economy
    holder: UUID

    def balance(self) -> Decimal:
        return self.economy.balance(self.holder)


READING = reading = Suite[Economy]()
MUTATING = mutating = Suite[_Account]()


def check_economy(economy: Economy) -> list[Violation]:
    """Check what can be checked without moving money."""
    return READING.run(economy).violations


def check_economy_mutating(economy: Economy, scratch_account: UUID) -> list[Violation]:
    """Move small sums on `scratch_account`, and on no other. After each clause, its balance is put back."""
    account = _Account(economy, scratch_account)
    try:
        opening = account.balance()
    except (Exception, SystemExit) as error:
        return [Violation("scratch-account", f"its balance cannot be read: {error!r}")]

    def restore() -> None:
        if surplus := account.balance() - opening:
            (economy.withdraw if surplus > 0 else economy.deposit)(scratch_account, abs(surplus))

    return MUTATING.run(account, restore).violations


def _unused_balance(economy: Economy) -> Decimal:
    if not economy.is_available():
        raise NotChecked("there is no economy")
    return economy.balance(uuid4())


@reading
def _availability(economy: Economy) -> None:
    expect(isinstance(economy.is_available(), bool), "is_available() does not return a bool")


@reading
def _absent_refuses(economy: Economy) -> None:
    if not economy.is_available():
        expect_refusal(LightkeeperError, lambda: economy.balance(uuid4()), "balance() with no economy")


@reading
def _exact_balance(economy: Economy) -> None:
    expect_equal(type(_unused_balance(economy)), Decimal, "the type of a balance")


@reading
def _unused_account_is_empty(economy: Economy) -> None:
    expect_equal(_unused_balance(economy), 0, "the balance of an unused account")


@mutating
def _deposit_adds(account: _Account) -> None:
    before = account.balance()
    for amount in ("0.10", "0.20"):
        account.economy.deposit(account.holder, Decimal(amount))
    expect_equal(account.balance() - before, Decimal("0.30"), "the gain from deposits of 0.10 and 0.20")


@mutating
def _withdrawal_takes(account: _Account) -> None:
    account.economy.deposit(account.holder, 5)
    before = account.balance()
    taken = account.economy.withdraw(account.holder, 5)
    expect_equal((taken, before - account.balance()), (True, 5), "the answer to a withdrawal of 5, and the loss,")


@mutating
def _no_overdraft(account: _Account) -> None:
    account.economy.deposit(account.holder, 1)
    before = account.balance()
    taken = account.economy.withdraw(account.holder, before + 1)
    expect_equal((taken, account.balance()), (False, before), "the answer to an overdraft, and the balance,")


@mutating
def _bad_amount(account: _Account) -> None:
    for move in (account.economy.deposit, account.economy.withdraw):
        for amount in (Decimal(-1), Decimal("NaN"), Decimal("Infinity")):
            expect_refusal(InvalidArgumentError, partial(move, account.holder, amount), f"the amount {amount}")
