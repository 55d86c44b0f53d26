"""Methods whose brackets a test may forget, as in `assertTrue(player.is_online)`: a bound method is always true."""

from collections.abc import Callable
from functools import partial, update_wrapper
from types import FunctionType, MethodType
from typing import Any, TypeVar

from .arguments import shown
from .comparisons import warn_the_caller

_Class = TypeVar("_Class", bound=type)


class MethodWithTruth:
    """Calls `method`, and is as true as `answer()`, or else as its own result."""

    def __init__(self, method: Callable[..., object], answer: Callable[[], object] | None = None) -> None:
        update_wrapper(self, method)
        self._method = method
        self._answer = answer or method

    def __call__(self, *arguments: object, **options: object) -> object:
        return self._method(*arguments, **options)

    def __bool__(self) -> bool:
        return bool(self._answer())


class _Getter(partial[object]):
    """A bound method that objects to being taken for its result."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self.func, name)

    def __bool__(self) -> bool:
        warn_the_caller(f"the method {self.__name__} is always true. Call it: {self.__name__}().")
        return True

    def __eq__(self, other: object) -> bool:
        if not callable(other):
            warn_the_caller(f"the method {self.__name__} is never equal to {shown(other)}. Call it: {self.__name__}().")
        return isinstance(other, _Getter) and self.func == other.func

    def __hash__(self) -> int:
        return hash(self.func)


class _WrappedWhenBound:
    """A method whose bound form is wrapped. To `inspect` and `mock.create_autospec` it is the function itself."""

    __class__ = FunctionType  # type: ignore[assignment]

    def __init__(self, function: Callable[..., object], wrap: Callable[[MethodType], object]) -> None:
        update_wrapper(self, function)
        self._function = function
        self._wrap = wrap

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __call__(self, *arguments: object, **options: object) -> object:
        return self._function(*arguments, **options)

    def __get__(self, instance: object, owner: type) -> object:
        return self._function if instance is None else self._wrap(MethodType(self._function, instance))


def _wrapping(names: tuple[str, ...], wrap: Callable[[MethodType], object]) -> Callable[[_Class], _Class]:
    def decorate(cls: _Class) -> _Class:
        for name in names:
            setattr(cls, name, _WrappedWhenBound(getattr(cls, name), wrap))
        return cls

    return decorate


def answer_without_brackets(*names: str) -> Callable[[_Class], _Class]:
    """A class decorator: each of these methods, which take no arguments, is as true as its result."""
    return _wrapping(names, MethodWithTruth)


def warn_without_brackets(*names: str) -> Callable[[_Class], _Class]:
    """A class decorator: these methods warn when they are compared or tested for truth."""
    return _wrapping(names, _Getter)
