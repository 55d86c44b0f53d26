"""Spies and stubs by dotted path, on top of `unittest.mock.patch`."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from pkgutil import resolve_name
from typing import Any, Self
from unittest.mock import DEFAULT, patch

from lightkeeper.values.calls import Call, CallChecks
from lightkeeper.values.errors import InvalidArgumentError

from .ending import at_test_end

_stacks: dict[tuple[int, str], list["Spy"]] = {}
"""The doubles of each function, oldest first. Patches can be undone only in the reverse order."""


class Spy(CallChecks):
    """Watches a function. It is reverted when the test ends, or sooner by `revert` or a `with` block.

    A call that the real function's signature would refuse raises TypeError, and is not counted.
    """

    def __init__(self, path: str) -> None:
        self.calls: list[Call] = []
        super().__init__(path)
        owner, name, found = _find(path)
        self._answer: Callable[..., Any] = getattr(found, "__func__", found) if inspect.isclass(owner) else found
        self._effect: Callable[..., object] = lambda *args, **kwargs: None
        self._signature = _signature(self._answer)
        watcher: Any = self._watcher(self._answer)
        if inspect.isclass(owner) and isinstance(found, classmethod | staticmethod):
            watcher = type(found)(watcher)
        self._patch = patch.object(owner, name, watcher)
        self._patch.start()
        self._stack = _stacks.setdefault((id(owner), name), [])
        self._stack.append(self)
        at_test_end(self.revert)

    def revert(self) -> None:
        """Put back what was there before, which also ends any newer double of this function. `calls` stays."""
        while self in self._stack:
            self._stack.pop()._patch.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.revert()

    def _recorded(self) -> Sequence[Call]:
        return self.calls

    def _any_matches(self, wanted: Call, calls: Sequence[Call]) -> bool:
        arguments = self._bound(wanted.args, wanted.kwargs)
        return any(arguments == self._bound(call.args, call.kwargs) for call in calls)

    def _watcher(self, real: Callable[..., Any]) -> Callable[..., Any]:
        def watch(*args: Any, **kwargs: Any) -> Any:
            with self._recording(args, kwargs) as call:
                call.returned = self._answer(*args, **kwargs)
            return call.returned

        async def watch_async(*args: Any, **kwargs: Any) -> Any:
            with self._recording(args, kwargs) as call:
                answer = self._answer(*args, **kwargs)
                call.returned = await answer if inspect.isawaitable(answer) else answer
            return call.returned

        return wraps(real)(watch_async if inspect.iscoroutinefunction(real) else watch)

    @contextmanager
    def _recording(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Iterator[Call]:
        self._bound(args, kwargs)
        call = Call(args, kwargs)
        self.calls.append(call)
        try:
            self._effect(*args, **kwargs)
            yield call
        except BaseException as error:
            call.raised = error
            raise

    def _bound(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
        try:
            bound = self._signature.bind(*args, **kwargs)
        except TypeError as error:
            raise TypeError(f"{self._path}{self._signature} cannot take {Call(args, kwargs)}: {error}") from None
        bound.apply_defaults()
        return bound.arguments


class Stub(Spy):
    """A spy that can answer in place of the function. Until it is given an answer, the real function gives it."""

    def return_value(self, value: object) -> Self:
        """Return `value` from now on, without calling the real function."""
        self._answer = lambda *args, **kwargs: value
        return self

    def side_effect(self, effect: Callable[..., object] | BaseException) -> Self:
        """Before each answer, call `effect` with the same arguments, or raise it if it is an exception."""

        def throw(*args: object, **kwargs: object) -> None:
            raise effect  # type: ignore[misc]

        is_error = isinstance(effect, BaseException) or (inspect.isclass(effect) and issubclass(effect, BaseException))
        self._effect = effect if callable(effect) and not is_error else throw
        return self


def spy(path: str) -> Spy:
    """Watch the function at a dotted path, such as "shop.prices.quote" or "shop.Till.charge". It still runs."""
    return Spy(path)


def stub(path: str, answer: object = DEFAULT) -> Stub:
    """Replace the function at a dotted path, and record its calls. It is put back when the test ends.

    `answer` is returned in its place, or is called with the same arguments if it is callable. With no `answer`, the
    real function runs.
    """
    double = Stub(path)
    if callable(answer):
        double._answer = answer
    elif answer is not DEFAULT:
        double.return_value(answer)
    return double


def _find(path: str) -> tuple[object, str, Any]:
    if not isinstance(path, str):
        raise InvalidArgumentError(
            f"expected a dotted path as a string, such as 'shop.quote', not {path!r}."
            " For an object that no path leads to, use unittest.mock.patch.object."
        )
    try:
        home, name = path.rsplit(".", 1)
        owner = resolve_name(home)
        found = inspect.getattr_static(owner, name) if inspect.isclass(owner) else getattr(owner, name)
    except (AttributeError, ImportError, ValueError) as error:
        raise InvalidArgumentError(f"expected a dotted path such as 'shop.quote', not {path!r}: {error}") from error
    if inspect.isclass(found) or not (callable(found) or isinstance(found, classmethod)):
        raise InvalidArgumentError(f"{path} is {found!r}, not a function. Name a function or a method.")
    return owner, name, found


def _signature(function: Callable[..., Any]) -> inspect.Signature:
    try:
        return inspect.signature(function)
    except ValueError:  # Some built-ins, such as time.time, publish none.
        return inspect.signature(lambda *args, **kwargs: None)
