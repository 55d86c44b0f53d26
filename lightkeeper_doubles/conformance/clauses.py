"""Named clauses, and the running of them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from traceback import extract_tb
from typing import Generic, Self, TypeVar

from lightkeeper.values.suspicion import warn

S = TypeVar("S")


class Violation(str):
    """The line "clause: problem", with both parts as attributes."""

    clause: str
    problem: str

    def __new__(cls, clause: str, problem: str) -> Self:
        violation = super().__new__(cls, f"{clause}: {' '.join(problem.split())}")
        violation.clause, violation.problem = clause, problem
        return violation

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.clause, self.problem


class Broken(Exception):
    """The subject breaks the clause that is running."""


class NotChecked(Exception):
    """The clause that is running does not apply here, for the reason given."""


class NotSetUp(NotChecked):
    """The clause applies, but the way in which the check was called keeps it from running."""


def expect(holds: object, problem: str) -> None:
    if not holds:
        raise Broken(problem)


def expect_equal(actual: object, expected: object, what: str) -> None:
    expect(actual == expected, f"expected {what} to be {expected!r}, but it was {actual!r}")


def expect_refusal(error_type: type[Exception], call: Callable[[], object], what: str) -> None:
    try:
        call()
    except error_type:
        return
    except Exception as error:
        raise Broken(f"expected {error_type.__name__} for {what}, but got {error!r}") from error
    raise Broken(f"expected {error_type.__name__} for {what}, but it was accepted")


@dataclass
class Outcome:
    """What a suite found."""

    violations: list[Violation] = field(default_factory=list)
    not_checked: dict[str, str] = field(default_factory=dict)
    not_set_up: list[str] = field(default_factory=list)
    """The clauses of `not_checked` that apply to the subject."""


class Suite(Generic[S]):
    """Used as a decorator, it adds a clause that is named after the function."""

    def __init__(self) -> None:
        self.clauses: dict[str, Callable[[S], object]] = {}

    def __call__(self, check: Callable[[S], object]) -> Callable[[S], object]:
        self.clauses[check.__name__.strip("_").replace("_", "-")] = check
        return check

    def __add__(self, other: "Suite[S]") -> "Suite[S]":
        both = Suite[S]()
        both.clauses = self.clauses | other.clauses
        return both

    def run(self, subject: S, tidy: Callable[[], object] = lambda: None) -> Outcome:
        """Run every clause, with `tidy` after each. Only Ctrl-C gets out."""
        outcome = Outcome()
        for name, check in self.clauses.items():
            try:
                try:
                    check(subject)
                finally:
                    tidy()
            except NotChecked as reason:
                outcome.not_checked[name] = str(reason)
                if isinstance(reason, NotSetUp):
                    outcome.not_set_up.append(name)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                problem = str(error) if isinstance(error, Broken) else f"it raised {error!r} {_place_of(error)}"
                outcome.violations.append(Violation(name, problem))
        return outcome


def _place_of(error: BaseException) -> str:
    frame = extract_tb(error.__traceback__)[-1]
    return f"in {frame.name} ({frame.filename}:{frame.lineno})"


def each_of(suite: Suite[S], subjects: list[tuple[str, S]]) -> list[Violation]:
    """Run a suite on several subjects, and name the subject in each problem."""
    if not subjects:
        warn("the conformance check was given nothing to check, so it cannot find a violation.")
    return [
        Violation(violation.clause, f"{label}: {violation.problem}")
        for label, subject in subjects
        for violation in suite.run(subject).violations
    ]
