"""What a stub or a double answers: a value, an exception or the result of a Python function."""

from collections.abc import Callable
from typing import TypeGuard

from ...gateway.java import Form
from ...values.errors import LightkeeperError
from ...values.java import JavaError
from . import forms
from .objects import JavaObject, JavaType


def is_function(answer: object) -> TypeGuard[Callable[..., object]]:
    return callable(answer) and not isinstance(answer, JavaType) and not _is_exception_class(answer)


def is_exception(answer: object) -> bool:
    if isinstance(answer, JavaObject):
        return answer._target.info().is_exception
    return isinstance(answer, BaseException) or _is_exception_class(answer)


def fixed(answer: object) -> Form:
    """An exception is thrown, and anything else returned. A Python exception becomes a RuntimeException."""
    if not is_exception(answer):
        return {"kind": "value", "value": forms.encode(answer)}
    if isinstance(answer, JavaError) and answer.exception is None:
        return {"kind": "throw", "value": None, "class_name": answer.class_name, "message": answer.message}
    if isinstance(answer, JavaError | JavaObject):
        return {"kind": "throw", "value": forms.encode(answer.exception if isinstance(answer, JavaError) else answer)}
    message = answer.__name__ if isinstance(answer, type) else str(answer)
    return {"kind": "throw", "value": None, "class_name": "java.lang.RuntimeException", "message": message}


def guarded(path: str, compute: Callable[[], Form]) -> Form:
    """A JavaError that the function made is its way to throw. Whatever else it raises is a fault of the test."""
    try:
        return compute()
    except BaseException as error:
        if isinstance(error, JavaError) and error.exception is None:
            return fixed(error)
        summary = str(error).partition("\n")[0]
        raise LightkeeperError(f"the Python answer to {path} raised {type(error).__name__}: {summary}") from error


def _is_exception_class(answer: object) -> bool:
    return isinstance(answer, type) and issubclass(answer, BaseException)
