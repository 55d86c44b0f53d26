"""Hypothesis: each example of a `@given` test runs in a scope of its own, inside the test's."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any
from unittest import SkipTest

from ..handles.steps import Steps
from .marks import NO_MARKS
from .outcomes import is_failure
from .report import add_note
from .servers import PooledServer
from .test_scope import Outcome, TestScope, running

__unittest = __tracebackhide__ = True

# Hypothesis documents `hypothesis.inner_test` for wrappers, but has no public way to a test's settings.
_SETTINGS = "_hypothesis_internal_use_settings"


class ExampleScope(TestScope):
    """It leaves the seed of `random` to Hypothesis, and the diagnostics to the test."""

    def __init__(self, test: TestScope) -> None:
        super().__init__(test.origin, test.report.owner, test.report.name, NO_MARKS, shares=test)
        self._test = test

    def observe(self, error: BaseException, *, explain: bool = True) -> None:
        # An example that `assume` discards has still run, so what it made the server log still counts.
        if is_failure(error) or isinstance(error, KeyboardInterrupt | SkipTest):
            super().observe(error, explain=explain)

    def write_report(self) -> None:
        """Hypothesis runs the smallest failing example last, so that is the one which the test's report gets."""
        if self.outcome is Outcome.FAILED and self.servers:
            server = self.servers[-1]
            self.report.collect(server)
            self._test.report.example = self.report.timeline(), server.log.of_this_scope()
            self._test.report.server = server

    def _seed_random(self) -> None:
        pass

    def _watch(self, server: PooledServer) -> None:
        super()._watch(server)
        # Shrinking needs a Java plugin to draw the same numbers in each example.
        if self.strict and self._test._name_seed is not None:
            server.gateway.server.set_seed(self._test._name_seed)

    def _explain(self, error: BaseException) -> None:
        causes = self._causes(error)
        if (self._test.plugins or self.settings.mcdr_plugins) and self._test.state(Steps).count:
            causes.append(
                "the plugins have kept their state from earlier examples, because set-up used the server."
                " To load them anew for each example, join the bots inside the test."
            )
        add_note(error, causes)


def is_given(test: object) -> bool:
    return hasattr(getattr(test, "hypothesis", None), "inner_test")


@contextmanager
def scope_per_example(test: Any, scope: TestScope) -> Iterator[None]:
    """While the block runs, the examples of the `@given` function `test` each have a scope inside `scope`."""
    inner = test.hypothesis.inner_test
    if inspect.iscoroutinefunction(inner):
        yield
        return
    # Shrinking needs each example to begin in the same state. But set-up that has used the plugins relies on theirs.
    is_untouched = not scope.state(Steps).count
    plugins = scope.plugins if is_untouched else ()
    if is_untouched:
        scope.unload_plugins()

    @wraps(inner)
    def example(*arguments: Any, **keywords: Any) -> Any:
        with running(ExampleScope(scope), plugins):
            return inner(*arguments, **keywords)

    with ExitStack() as restoring:
        restoring.callback(setattr, test.hypothesis, "inner_test", inner)
        test.hypothesis.inner_test = example
        restoring.enter_context(_without_boot_in_deadline(test, scope.server))
        yield


@contextmanager
def allowing_function_fixtures(test: Any) -> Iterator[None]:
    """Turn off the health check which says that a function's fixture is not reset for each example."""
    from hypothesis import HealthCheck

    suppressed = {HealthCheck.function_scoped_fixture, *_settings_of(test).suppress_health_check}
    with _changed_settings(test, suppress_health_check=list(suppressed)):
        yield


@contextmanager
def _without_boot_in_deadline(test: Any, boot: Callable[[], object]) -> Iterator[None]:
    """Hypothesis's own 200 ms is less than a join may take, so it is lifted. A deadline that the user chose stays."""
    from hypothesis import settings

    deadline = _settings_of(test).deadline
    if deadline is settings.get_profile("default").deadline:
        with _changed_settings(test, deadline=None):
            yield
    else:
        if deadline is not None:
            boot()
        yield


@contextmanager
def _changed_settings(test: Any, **changes: Any) -> Iterator[None]:
    from hypothesis import settings

    before = _settings_of(test)
    setattr(_given_function(test), _SETTINGS, settings(before, **changes))
    try:
        yield
    finally:
        setattr(_given_function(test), _SETTINGS, before)


def _settings_of(test: Any) -> Any:
    return getattr(_given_function(test), _SETTINGS)


def _given_function(test: Any) -> Any:
    """The function that `@given` made, below a bound method and any further decorators."""
    return inspect.unwrap(getattr(test, "__func__", test), stop=lambda each: not is_given(vars(each)["__wrapped__"]))
