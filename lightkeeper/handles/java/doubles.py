"""Strict doubles of Java interfaces."""

from collections.abc import Mapping, Sequence
from typing import Any

from ...gateway.java import Form
from ...values.calls import Call, CallChecks
from ...values.errors import InvalidArgumentError, LightkeeperError
from ...values.spelling import did_you_mean
from . import answers, forms
from .objects import JavaMethod, JavaObject, Target, refuse_keywords
from .scope import JavaScope


class DoubleAnswers:
    """Answers the calls of one double, and records them."""

    def __init__(self, scope: JavaScope, interface: str, given: Mapping[str, object]) -> None:
        info = scope.port.describe(scope.class_id(interface))
        self.interface = info.name
        self.calls: dict[str, list[Call]] = {
            name: [] for name, members in info.members.items() if any(m.is_method and not m.is_static for m in members)
        }
        for name in _OF_OBJECT:
            self.calls.pop(name, None)
        self._scope = scope
        self._answers = {self.method(name): answer for name, answer in given.items()}
        for answer in self._answers.values():
            if not answers.is_function(answer):
                answers.fixed(answer)  # What cannot cross to Java is refused at the test's own line.

    def method(self, attribute: str) -> str:
        name = attribute if attribute in self.calls else attribute.removesuffix("_")
        if name not in self.calls:
            suggestion = did_you_mean(name, self.calls, always=True)
            raise InvalidArgumentError(f"{self.interface} has no method {name!r} to answer.{suggestion}")
        return name

    def answer(self, method: str, arguments: Form) -> Form:
        scope, path = self._scope, f"{self.interface}.{method}"
        if scope.has_ended:
            raise LightkeeperError(f"the plugin called {path}() on a double of a test that has ended, and kept it.")
        call = Call(tuple(forms.decode(arguments["values"], scope, scope.port.run)), {})
        self.calls[method].append(call)
        if method not in self._answers:
            raise LightkeeperError(
                f"the plugin called {path}{call}, which this strict double was not told about.\n"
                f"  Add {method}=... to server.java.double()."
            )

        def compute() -> Form:
            answer = self._answers[method]
            result = answer(*call.args) if answers.is_function(answer) else answer
            if isinstance(result, BaseException):
                call.raised = result
            else:
                call.returned = result
            return answers.fixed(result)

        return answers.guarded(path, compute)


_OF_OBJECT = ("equals", "hashCode", "toString", "getClass", "notify", "notifyAll", "wait")


class JavaDouble(JavaObject):
    """A strict implementation of an interface. Each of its methods is a spy too: `double.send.called(1)`."""

    __slots__ = ("_answers",)
    _answers: DoubleAnswers

    def __init__(self, target: Target, given: DoubleAnswers) -> None:
        super().__init__(target)
        object.__setattr__(self, "_answers", given)

    def __repr__(self) -> str:
        return f"<Java double of {self._answers.interface}>"

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("_") or attribute.removesuffix("_") not in self._answers.calls:
            return super().__getattr__(attribute)
        return DoubleMethod(self._target, self._answers, self._answers.method(attribute))


class DoubleMethod(JavaMethod, CallChecks):
    """A method of a double. Call it as the plugin would, or check the `calls` that it has had."""

    def __init__(self, target: Target, given: DoubleAnswers, name: str) -> None:
        JavaMethod.__init__(self, target, name)
        CallChecks.__init__(self, f"{given.interface}.{name}")
        self.calls = given.calls[name]

    def _recorded(self) -> Sequence[Call]:
        return self.calls

    def _any_matches(self, wanted: Call, calls: Sequence[Call]) -> bool:
        refuse_keywords(self._path, wanted.kwargs)
        return any(wanted.args == call.args for call in calls)
