"""The function that a wait is given, and what its result means.

A wait takes either a function of assertions, which raises until all is well and may return anything, or a condition,
which returns a false value until then. The result alone cannot tell them apart: both may give None. So the first call
is observed, to see whether an assertion ran and where a None came from.
"""

import dis
import inspect
import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, Generic, TypeVar

from ..values.arguments import shown
from ..values.errors import InvalidArgumentError
from ..values.functions import deferred_kind
from ..values.suspicion import is_strict, warn

__unittest = __tracebackhide__ = True

_Result = TypeVar("_Result")
_LOOKUPS = frozenset({"search", "match", "fullmatch", "get", "next", "getattr", "min", "max", "pop"})
"""Built-in functions whose None means that nothing was found."""
_NOT_THE_USERS = frozenset({*sys.stdlib_module_names, "lightkeeper", "lightkeeper_doubles"})


def require_function(check: object, wait: str) -> None:
    # Calling a coroutine or generator function runs none of its body, so it would always pass.
    if not callable(check) or deferred_kind(check):
        raise InvalidArgumentError(f"{wait}() needs a plain function, such as `lambda: ...`, not {shown(check)}")


def warn_if_unevaluated(result: object, wait: str) -> None:
    """Warn of a result that is true whatever the server does."""
    if inspect.ismethod(method := result.func if isinstance(result, partial) else result):
        warn(f"the function given to {wait}() returned the method {method.__name__}, which is always true. Call it.")
    elif inspect.isfunction(result) and not hasattr(result, "__wrapped__"):  # An uncalled check has its own warning.
        warn(f"the function given to {wait}() returned another function, which is always true. Call it.")
    elif isinstance(result, list | tuple) and result and _has_false_conditions(result):
        warn(f"the function given to {wait}() returned {shown(result)}, which is true as it is not empty. Use all().")
    elif inspect.isgenerator(result) or inspect.iscoroutine(result):
        warn(f"the function given to {wait}() returned a {type(result).__name__} that never ran. Return its result.")


def _has_false_conditions(values: Sequence[object]) -> bool:
    """Whether these are booleans of which one is False, or False and a message as in an `assert` statement."""
    conditions = values[:1] if isinstance(values[-1], str) else values
    return all(isinstance(each, bool) for each in conditions) and not all(conditions)


class CheckFunction(Generic[_Result]):
    """Calls the function of `eventually` or `consistently`, and raises AssertionError for a result that is no pass."""

    def __init__(self, function: Callable[[], _Result], wait: str) -> None:
        require_function(function, wait)
        self._function = function
        self._wait = wait
        code = getattr(inspect.unwrap(function), "__code__", None)  # A handle's method is wrapped to record it.
        self._asserts = code is not None and _asserts(code)
        if code is not None and _drops_a_comparison(code):
            warn(f"the function given to {wait}() makes a comparison and drops its result. Add `return` or `assert`.")
        self._observed = self._asserts
        self._none_is_a_value = False
        self._callee_gives_a_value = False

    def __call__(self) -> _Result:
        result = self._function() if self._observed or sys.getprofile() else self._observe()
        if result is False:
            raise AssertionError("the check returned False")
        warn_if_unevaluated(result, self._wait)
        if not self._asserts and (self._none_is_a_value if result is None else _is_false(result)):
            if is_strict():
                raise AssertionError(f"the check returned {shown(result)}")
            warn(
                f"the function given to {self._wait}() returned {shown(result)} and ran no assertion, which counts as "
                "a pass. Return True or False, use an assertion, or wait for a value with wait_until()."
            )
        return result

    def _observe(self) -> _Result:
        sys.setprofile(self._on_event)
        try:
            result = self._function()
        finally:
            sys.setprofile(None)
        # A condition that gave a value this time may give None the next.
        self._observed = self._asserts or result is None
        return result

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> None:
        if event == "call" and _is_assertion(frame):
            self._asserts = self._observed = True
            sys.setprofile(None)
        elif event == "c_return":
            self._callee_gives_a_value = argument.__name__ in _LOOKUPS
        elif event == "return":
            source = _source_of_result(frame.f_code, frame.f_lasti)
            if source != "call":
                self._callee_gives_a_value = source == "value"
            self._none_is_a_value = self._callee_gives_a_value


def _is_false(result: object) -> bool:
    try:
        return not callable(result) and not result
    except (TypeError, ValueError):  # An array has no truth value.
        return False


def _is_assertion(frame: FrameType) -> bool:
    module = str(frame.f_globals.get("__name__"))
    if module.startswith(f"{__package__}.") or frame.f_code.co_name.startswith("assert"):
        return True
    return module.partition(".")[0] not in _NOT_THE_USERS and _asserts(frame.f_code)


@lru_cache
def _asserts(code: CodeType) -> bool:
    """Whether the code has an `assert` statement, or names an assertion such as `assert_that` or `self.fail`."""
    if any(name.lower().startswith("assert") or name == "fail" for name in (*code.co_names, *code.co_freevars)):
        return True
    return any(
        step.opname == "LOAD_ASSERTION_ERROR"
        or (step.opname, step.argrepr) == ("LOAD_COMMON_CONSTANT", "AssertionError")
        for step in dis.get_instructions(code)
    )


@lru_cache
def _drops_a_comparison(code: CodeType) -> bool:
    """Whether a comparison is a statement of its own, as `player.health() == 20` is without its `assert`."""
    return any(
        before.opname in ("COMPARE_OP", "CONTAINS_OP", "IS_OP") and step.opname == "POP_TOP"
        for before, step in pairwise(dis.get_instructions(code))
    )


@lru_cache(maxsize=1024)
def _source_of_result(code: CodeType, offset: int) -> str:
    """What the return at `offset` hands back: another `call`'s result, a `value`, or `nothing`, as a procedure does."""
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"]
    returns = [(before, step) for before, step in pairwise(steps) if step.opname in ("RETURN_VALUE", "RETURN_CONST")]
    if any(step.offset == offset and step.opname == "RETURN_VALUE" and _is_call(before) for before, step in returns):
        return "call"
    return "nothing" if all(_returns_none(before, step) for before, step in returns) else "value"


def _is_call(step: dis.Instruction) -> bool:
    return step.opname.startswith("CALL")


def _returns_none(before: dis.Instruction, step: dis.Instruction) -> bool:
    # Python 3.12 and 3.13 fuse the load of a constant with its return.
    if step.opname == "RETURN_CONST":
        return step.argval is None
    loads_constant = before.opname in ("LOAD_CONST", "LOAD_COMMON_CONSTANT")  # The second is Python 3.15's way.
    return loads_constant and before.argrepr == "None" and not step.is_jump_target
