"""Recorded calls, and the checks that spies on Python and on Java share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from .arguments import counted
from .errors import InvalidArgumentError
from .truth import MethodWithTruth


@dataclass
class Call:
    """One call. A method's first argument is its instance. Until the call ends, it has no result."""

    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    returned: Any = None
    raised: BaseException | None = None

    def __str__(self) -> str:
        return f"({', '.join([*map(repr, self.args), *(f'{name}={value!r}' for name, value in self.kwargs.items())])})"


class CallChecks(ABC):
    """Assertions about the calls of the function at `path`."""

    def __init__(self, path: str) -> None:
        self._path = path
        vars(self)["called"] = MethodWithTruth(self.called, self._recorded)

    if not TYPE_CHECKING:  # To a type checker, this method would allow any attribute.

        def __setattr__(self, name: str, value: object) -> None:
            if name in ("return_value", "side_effect"):  # As in `unittest.mock`. The real function would still answer.
                raise InvalidArgumentError(f"assigning to {name} has no effect. Write stub(...).{name}(...).")
            super().__setattr__(name, value)

    def called(self, times: int | None = None) -> Self:
        """Fail unless the function was called exactly `times` times, or at least once if no number is given.

        Without brackets, `spy.called` is true only if there was a call, as in `unittest.mock`.
        """
        calls = self._recorded()
        if not calls if times is None else len(calls) != times:
            raise self._failure("" if times is None else f" {counted(times, 'time')}", calls)
        return self

    def called_with(self, /, *args: Any, **kwargs: Any) -> Self:
        """Fail unless one call had these arguments, however they were passed. `unittest.mock.ANY` matches any."""
        wanted, calls = Call(args, kwargs), self._recorded()
        if not self._any_matches(wanted, calls):
            raise self._failure(f" with {wanted}", calls)
        return self

    @abstractmethod
    def _recorded(self) -> Sequence[Call]: ...

    @abstractmethod
    def _any_matches(self, wanted: Call, calls: Sequence[Call]) -> bool: ...

    def _failure(self, how: str, calls: Sequence[Call]) -> AssertionError:
        actual = "".join(f"\n  call {number}: {call}" for number, call in enumerate(calls, 1))
        return AssertionError(f"expected {self._path} to have been called{how}" + (actual or "\n  it was never called"))
