"""Spies and stubs on a Java plugin's methods."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from ...gateway.java import Form, Overload
from ...values.calls import Call, CallChecks
from ...values.errors import InvalidArgumentError
from ...values.spelling import did_you_mean
from . import answers, forms
from .objects import CONSTRUCTOR, refuse_keywords
from .scope import JavaScope

_PATH = re.compile(r"\s*(?P<owner>[^\s()#]+)[.#](?P<method>[^\s().#]+)\s*(?:\((?P<parameters>[^()]*)\))?\s*")
PROCEED: Any = object()
"""The answer of a stub that lets the real method answer."""


@dataclass
class _Entry:
    """A call as the server sent it. Decoding it may need the server, which the I/O thread must not wait for."""

    run: int
    arguments: Form
    value: Form = None
    thrown: Form = None


class _Listener:
    def __init__(self, scope: JavaScope, answer: Callable[[Form], Form]) -> None:
        self.entries: dict[tuple[int, int], _Entry] = {}
        self._port = scope.port
        self._answer = answer

    def called(self, call: int, arguments: Form) -> None:
        self.entries[self._port.run, call] = _Entry(self._port.run, arguments)

    def returned(self, call: int, value: Form, thrown: Form) -> None:
        entry = self.entries[self._port.run, call]
        entry.value, entry.thrown = value, thrown

    def answer(self, method: str, arguments: Form) -> Form:
        return self._answer(arguments)


class JavaSpy(CallChecks):
    """Watches a Java method, on every thread. It ends with its test, or sooner by `revert` or a `with` block.

    The first argument of an instance method is its instance. `called_with` and an answer may leave it out.
    """

    def __init__(self, scope: JavaScope, path: str, answer: object = PROCEED) -> None:
        super().__init__(path)
        self._scope = scope
        self._answer = answer
        self._effect: object = None
        self._overloads: list[Overload] = []
        self._listener = _Listener(scope, self._give_answer)
        class_name, method, parameters = _parse(path, scope)
        self._overloads = scope.port.spy(
            self._listener, class_name, method, parameters, self._planned_answer(answer, None), scope.owner
        )
        self._is_active = True
        scope.at_end(self.revert)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._path}>"

    @property
    def calls(self) -> list[Call]:
        """The calls so far, each with its `args`, and what it `returned` or `raised`."""
        if self._is_active:
            self._scope.port.receive_calls()
        return [self._decoded(entry) for entry in list(self._listener.entries.values())]

    def revert(self) -> None:
        """Leave the method alone again. `calls` stays."""
        if self._is_active:
            self._is_active = False
            self._scope.port.end_spy(self._listener)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.revert()

    def _recorded(self) -> Sequence[Call]:
        return self.calls

    def _any_matches(self, wanted: Call, calls: Sequence[Call]) -> bool:
        refuse_keywords(self._path, wanted.kwargs)
        count = len(wanted.args)
        if any(count == each.parameters + (not each.is_static) for each in self._overloads):
            if any(wanted.args == call.args for call in calls):
                return True
        elif not any(count == each.parameters for each in self._overloads):
            raise InvalidArgumentError(f"no overload of {self._path} can be called with {wanted}")
        entries = self._listener.entries.values()
        with_instance = (call for call, entry in zip(calls, list(entries), strict=False) if entry.arguments["instance"])
        return any(wanted.args == call.args[1:] for call in with_instance)

    def _decoded(self, entry: _Entry) -> Call:
        scope, run = self._scope, entry.run
        raised = forms.decode_error(entry.thrown, scope, run) if entry.thrown else None
        return Call(self._arguments(entry.arguments, run), {}, forms.decode(entry.value, scope, run), raised)

    def _arguments(self, form: Form, run: int) -> tuple[Any, ...]:
        instance = [form["instance"]] if form["instance"] else []
        return tuple(forms.decode(instance + form["values"], self._scope, run))

    def _planned_answer(self, answer: object, effect: object) -> Form:
        """What the agent can answer by itself, or else that it must ask."""
        if answers.is_exception(effect):
            return answers.fixed(effect)
        if effect is not None or answers.is_function(answer):
            return {"kind": "ask"}
        return {"kind": "proceed"} if answer is PROCEED else answers.fixed(answer)

    def _give_answer(self, form: Form) -> Form:
        scope, answer, effect = self._scope, self._answer, self._effect
        arguments = self._arguments(form, scope.port.run)

        def call(function: Callable[..., object]) -> object:
            omitted = form["instance"] and not _accepts(function, arguments)
            return function(*arguments[1:] if omitted else arguments)

        def compute() -> Form:
            if answers.is_exception(effect):
                return answers.fixed(effect)
            if callable(effect):
                call(effect)
            if answer is PROCEED:
                return {"kind": "proceed"}
            return answers.fixed(call(answer) if answers.is_function(answer) else answer)

        return answers.guarded(self._path, compute)


class JavaStub(JavaSpy):
    """A spy that can answer in place of the method. Until it is given an answer, the real method gives it."""

    def return_value(self, value: object) -> Self:
        """Return `value` from now on, without running the real method."""
        if answers.is_function(value):
            raise InvalidArgumentError(f"{value!r} cannot be returned to Java. Give it to stub() as the answer.")
        return self._change(value, self._effect)

    def side_effect(self, effect: Callable[..., object] | BaseException) -> Self:
        """Before each answer, call `effect` with the same arguments, or throw it if it is an exception."""
        if not (answers.is_function(effect) or answers.is_exception(effect)):
            raise InvalidArgumentError(f"a side effect is a function or an exception, not {effect!r}")
        return self._change(self._answer, effect)

    def _change(self, answer: object, effect: object) -> Self:
        if not self._is_active:
            raise InvalidArgumentError(f"the stub of {self._path} has ended. Make a new one.")
        before = self._answer, self._effect
        self._answer, self._effect = answer, effect
        try:
            self._scope.port.set_answer(self._listener, self._planned_answer(answer, effect))
        except BaseException:
            self._answer, self._effect = before
            raise
        return self


def _parse(path: str, scope: JavaScope) -> tuple[str, str, list[str] | None]:
    parts = _PATH.fullmatch(path) if isinstance(path, str) else None
    if parts is None:
        raise InvalidArgumentError(f"expected a path such as 'shop.Loot.roll' or 'shop.Loot.roll(int)', not {path!r}")
    if parts["parameters"] is None and scope.port.find_class(path.strip()) is not None:
        raise InvalidArgumentError(f"{path} is a class. Add the name of one of its methods.")
    info = scope.port.describe(scope.class_id(parts["owner"]))
    methods = [name for name, members in info.members.items() if any(each.is_method for each in members)]
    methods = [name for name in methods if name != CONSTRUCTOR]
    if parts["method"] not in methods:
        suggestion = did_you_mean(parts["method"], methods, always=True)
        raise InvalidArgumentError(f"{info.name} has no method {parts['method']!r}.{suggestion}")
    listed = parts["parameters"]
    return info.name, parts["method"], None if listed is None else listed.replace(",", " ").split()


def _accepts(function: Callable[..., object], arguments: Sequence[object]) -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:  # Some built-ins publish no signature.
        pass
    return True
