"""A method that gives a true answer when its brackets are forgotten. A plain bound method is always true."""

from collections.abc import Callable
from functools import update_wrapper
from types import MethodType
from typing import cast


class MethodWithTruth:
    """Calls `method`, and is as true as `answer()`. Store it on the instance, under the method's name."""

    def __init__(self, method: Callable[..., object], answer: Callable[[], object]) -> None:
        update_wrapper(self, method)
        self._method = method
        self._answer = answer

    def __call__(self, *arguments: object, **options: object) -> object:
        return self._method(*arguments, **options)

    def __bool__(self) -> bool:
        return bool(self._answer())


def answer_without_brackets(question: Callable[[], bool]) -> None:
    """Have a bound method that takes no arguments be as true as its result, as in `assertTrue(player.is_online)`."""
    bound = cast("MethodType", question)
    vars(bound.__self__)[bound.__name__] = MethodWithTruth(question, question)
