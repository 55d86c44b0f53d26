"""Negation, descriptions and the layout of a failure, which every assertion shares."""

import json
from collections.abc import Callable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, Generic, NoReturn, Self, TypeVar

from ..handles.steps import Handle
from ..values.arguments import counted, text
from ..values.errors import InvalidArgumentError
from .unfinished import Unfinished, must_be_called

__unittest = __tracebackhide__ = True

Observed = TypeVar("Observed")
_Child = TypeVar("_Child", bound="Assert[Any]")
_Plain = TypeVar("_Plain")

Report = Callable[[], Sequence[object]]
"""Gives the claim, what was actually seen, then any evidence. It is called only for a failure."""

_LISTED = 10
_QUOTED_LENGTH = 300


def quoted(value: str) -> str:
    """Text in double quotes, on one line, cut short if it is long."""
    return json.dumps(value[:_QUOTED_LENGTH], ensure_ascii=False) + ("..." if len(value) > _QUOTED_LENGTH else "")


def newest(entries: Sequence[_Plain], noun: str, show: Callable[[_Plain], str] = str) -> list[str]:
    """How many entries there are, then a line for each of the last few."""
    cut = f", of which the last {_LISTED} are" if len(entries) > _LISTED else ""
    return [counted(len(entries), noun) + cut, *map(show, entries[-_LISTED:])]


class Assert(Handle, Generic[Observed]):
    """Checks of one subject. `read` asks the server again for a live subject, and gives one value for a frozen one."""

    _description: str | None = None
    _negated = False
    _unfinished: Unfinished | None = None

    def __init__(self, name: str, read: Callable[[], Observed]) -> None:
        self._name = name
        self._read = read

    if not TYPE_CHECKING:  # To a type checker, this method would make any misspelt check look valid.

        def __getattribute__(self, name: str) -> Any:
            if name[0] == "_" or name == "described_as":
                return object.__getattribute__(self, name)
            if unfinished := object.__getattribute__(self, "_unfinished"):
                unfinished.finish()
            member = object.__getattribute__(self, name)
            return must_be_called(member, name) if callable(member) else member

    @property
    def no(self) -> Self:
        """Negate the next check. What that check requires, such as an open menu, must still hold."""
        return self._toggled()._needing_a_check()

    def described_as(self, description: str) -> Self:
        """Put `description` before the failure of any later check in this chain, across navigation too."""
        described = copy(self)
        described._description = text(description, "a description")
        return described

    def _label(self) -> str:
        return f"assert_that({self._name}){'.no' * self._negated}"

    def _check(self, holds: bool, report: Report, *, wanted: bool = True) -> Self:
        wanted = wanted != self._negated
        if holds != wanted:
            self._fail(*report(), wanted=wanted)
        return self._checked()

    def _checked(self) -> Self:
        """This chain with its `.no` used up."""
        return self._toggled() if self._negated else self

    def _toggled(self) -> Self:
        toggled = copy(self)
        toggled._negated = not self._negated
        return toggled

    def _needing_a_check(self) -> Self:
        """Have the test warned if this is where the chain ends."""
        self._unfinished = Unfinished(f"this assertion on {self._name} checks nothing. End the chain with a check.")
        return self

    def _fail(self, *report: object, wanted: bool = True) -> NoReturn:
        """Fail whatever `.no` says. A check calls this itself when what it requires is not so."""
        claim, actual, *evidence = report
        prefix = "" if self._description is None else f"[{self._description}] "
        lines = [f"{prefix}expected {self._name} {'to' if wanted else 'not to'} {claim}", f"actual: {actual}"]
        raise AssertionError("\n".join([*lines, *map(str, evidence)]).replace("\n", "\n  "))

    def _equal(self, actual: object, expected: object, claim: str) -> Self:
        """Check one field. `claim` has `{}` where the expected value goes."""
        return self._check(actual == expected, lambda: (claim.format(_value(expected)), _value(actual)))

    def _select(self, child: _Child) -> _Child:
        """Navigate to a subject that always exists. A pending `.no` applies to its first check."""
        return self._select_present(child)._needing_a_check()

    def _select_present(self, child: _Child) -> _Child:
        """Navigate to a part that was found to be present. That was a check, so the chain may end here."""
        child._description = self._description
        child._negated = self._negated
        return child

    def _refuse_no(self, step: str) -> None:
        """Guard a step that gives a plain value or demands a part: ignoring `.no` there would be a false pass."""
        if self._negated:
            raise InvalidArgumentError(f".no negates a check, and {step}() is not one. Put .no just before a check.")


def _value(value: object) -> str:
    if isinstance(value, str):
        return quoted(value) if type(value) is str else value
    return "none" if value is None else str(value)
