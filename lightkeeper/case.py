"""LightkeeperTestCase, its decorators, and `start` for code outside unittest."""

import os
import sys
import unittest
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from inspect import iscoroutinefunction
from types import TracebackType
from typing import Any, ClassVar, Generic, TypeVar

from .handles.fragments import warn_if_fragment_of_a_line
from .handles.session import Facets, Session
from .lifecycle import end_of_run, examples, nesting, unittest_classes, upcoming
from .lifecycle.marks import Marks, fresh_server, marks_of, requires, server_marks, tags
from .lifecycle.origin import Origin, file_of, origin_of
from .lifecycle.outcomes import is_failure
from .lifecycle.run import current_run
from .lifecycle.test_scope import TestScope, checked_plugins, current_test_scope, lists_plugins, running
from .plugin.port import Plugin
from .values.arguments import whole
from .values.changes import AddedPlugin, ConfigTable
from .values.errors import InvalidArgumentError
from .values.functions import deferred_kind
from .values.suspicion import warn

__all__ = ["LightkeeperTestCase", "fresh_server", "requires", "start", "tags"]
__unittest = __tracebackhide__ = True

_ASYNC_CASE = "unittest.async_case"
_EXPECTS_FAILURE = "__unittest_expecting_failure__"
_NO_EXAMPLES = nullcontext()
_Facet = TypeVar("_Facet")


def _current_scope(member: str) -> TestScope:
    # Loaders and documentation tools read every attribute of a class, and that must not start a server.
    if (scope := current_test_scope()) is None:
        raise AttributeError(f"{member} works only while a test or its class runs. Elsewhere, use lightkeeper.start().")
    return scope


class _FacetOfCase(Generic[_Facet]):
    """A facet that works on a test and on its class, and starts the server on first use."""

    def __init__(self, read: Callable[[Facets], _Facet]) -> None:
        self._read = read

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, case: object, owner: type) -> _Facet:
        return self._read(_current_scope(self._name).server().facets)


class LightkeeperTestCase(unittest.TestCase):
    """A test case with a server, which starts on first need and serves the whole run.

    What a test makes ends with the test, and what `setUpClass` makes ends with the class. An error that the server logs
    during a test fails it. No fixture needs to call `super()`.
    """

    plugins: ClassVar[Sequence[Plugin]] = ()
    """Python plugins, loaded before each test's `setUp` and unloaded after its cleanups."""

    server = _FacetOfCase(lambda facets: facets.server)
    worlds = _FacetOfCase(lambda facets: facets.worlds)
    bots = _FacetOfCase(lambda facets: facets.bots)
    events = _FacetOfCase(lambda facets: facets.events)

    __scope: TestScope | None = None
    _finishes_in_tear_down = False
    __in_part = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls._callSetUp.__module__ == _ASYNC_CASE:  # It calls no super(), so nothing would be checked.
            raise InvalidArgumentError(f"{cls.__name__} must list LightkeeperTestCase before IsolatedAsyncioTestCase")
        unittest_classes.enclose_fixtures(cls)
        nesting.adopt_nested(cls)

    @classmethod
    def set_seed(cls, seed: int) -> None:
        """Seed `random` and generated names, for the rest of this test or class fixture."""
        _current_scope("set_seed").set_seed(whole(seed, "a seed", least=-(2**63), most=2**64 - 1))

    def assertNotIn(self, member: Any, container: Any, msg: Any = None) -> None:
        """Fail if `member` is in `container`. Warn if it is only a part of one of a bot's messages or console lines."""
        super().assertNotIn(member, container, msg)
        warn_if_fragment_of_a_line(member, container)

    def run(self, result: unittest.TestResult | None = None) -> unittest.TestResult | None:
        end_of_run.conclude_when_stopped(result)
        if isinstance(result, unittest.TestResult):  # Under pytest it is not, and the plugin knows the order.
            current_run().ahead.next_test = upcoming.in_suite(self, result, LightkeeperTestCase)
        try:
            return super().run(result)
        finally:
            self.__finish()

    def debug(self) -> None:
        try:
            super().debug()
        finally:
            self.__finish()

    def doCleanups(self) -> None:
        super().doCleanups()
        if self.__scope and not self.__in_part:
            # As a cleanup, so that unittest files what it raises under this test.
            self.addCleanup(self.__finish)
            super().doCleanups()

    def subTest(self, *message: Any, **parameters: Any) -> AbstractContextManager[None]:
        subtest = super().subTest(*message, **parameters)
        return _Subtest(subtest, self.__scope) if self.__scope else subtest

    # `run` and `debug` reach each part of a test through these four hooks, as in IsolatedAsyncioTestCase.

    def _callSetUp(self) -> None:
        cls = type(self)
        marks = marks_of(getattr(self, self._testMethodName))
        enclosing = unittest_classes.scope_of(cls)
        shares = enclosing if enclosing and enclosing.has_server and not marks.fresh else None
        origin = origin_of(file_of(cls))
        self.__scope = TestScope(origin, cls.__qualname__, self._testMethodName, marks_of(cls) + marks, shares)
        self.__part(self.__scope.begin, _plugins_of(cls))
        self.__part(super()._callSetUp)  # type: ignore[misc]
        self.__part(self.__check_plugins_are_loaded)

    def __check_plugins_are_loaded(self) -> None:
        cls = type(self)
        if lists_plugins(cls, "plugin") and not _plugins_of(cls):
            warn(f"{cls.__name__}.plugin loads nothing. Write plugins = [...].")
        if "plugins" in vars(self) and lists_plugins(self, "plugins"):
            raise InvalidArgumentError("plugins load before setUp, so self.plugins is too late. Set it on the class.")

    def _callTestMethod(self, method: Callable[[], object]) -> None:
        assert self.__scope
        scope = self.__scope
        scope.expecting_failure = getattr(self, _EXPECTS_FAILURE, False) or getattr(method, _EXPECTS_FAILURE, False)
        try:
            self.__part(self.__call_test, method, scope)
        finally:
            scope.expecting_failure = False

    def __call_test(self, method: Callable[[], object], scope: TestScope) -> None:
        self.__refuse_unrun(method)
        with examples.scope_per_example(method, scope) if examples.is_given(method) else _NO_EXAMPLES:
            super()._callTestMethod(method)  # type: ignore[misc]
        scope.check()

    def __refuse_unrun(self, method: Callable[[], object]) -> None:
        """unittest would pass such a test without running a line of it."""
        kind = deferred_kind(method)
        if kind and (kind, super()._callTestMethod.__module__) != ("coroutine", _ASYNC_CASE):  # type: ignore[misc]
            raise InvalidArgumentError("this test would never run. Remove its `async` or `yield`.")

    def _callTearDown(self) -> None:
        self.__part(super()._callTearDown)  # type: ignore[misc]

    def _callCleanup(self, function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> None:
        if function == self.__finish:
            self.__finish()
        else:
            self.__part(super()._callCleanup, function, *arguments, **keywords)  # type: ignore[misc]

    def __part(self, function: Callable[..., object], /, *arguments: Any, **keywords: Any) -> None:
        was_in_part, self.__in_part = self.__in_part, True
        try:
            function(*arguments, **keywords)
        except BaseException as error:
            if self.__scope:
                self.__scope.observe(error)
            raise
        finally:
            self.__in_part = was_in_part

    def __finish(self) -> None:
        if self.__scope and not self._finishes_in_tear_down:
            scope, self.__scope = self.__scope, None
            scope.finish()

    def _postpone_finish(self) -> None:
        """End the test's scope after `tearDown`, which `pytest --pdb` calls only once the debugger has closed."""
        tear_down = self.tearDown

        def tear_down_and_finish() -> None:
            self._finishes_in_tear_down = False
            try:
                self.__part(tear_down)
            finally:
                self.__finish()

        if not iscoroutinefunction(getattr(self, self._testMethodName)):
            self._finishes_in_tear_down = True
            self.tearDown = tear_down_and_finish  # type: ignore[method-assign]


def _plugins_of(cls: Any) -> list[Plugin]:
    """The plugins of the outer classes, then its own."""
    outer = nesting.outer_of(cls)
    inherited = _plugins_of(outer) if outer else []
    return inherited + [plugin for plugin in checked_plugins(cls.plugins) if plugin not in inherited]


class _Subtest:
    """Shows the scope a subtest's failure before unittest swallows it."""

    def __init__(self, subtest: AbstractContextManager[None], scope: TestScope) -> None:
        self._subtest = subtest
        self._scope = scope

    def __enter__(self) -> None:
        self._subtest.__enter__()

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool | None:
        if error and is_failure(error):
            self._scope.observe(error)
        return self._subtest.__exit__(kind, error, trace)


def start(
    *,
    plugins: Sequence[Plugin] = (),
    fresh: bool = False,
    overlay: str | os.PathLike[str] | None = None,
    config: ConfigTable | None = None,
    add_plugins: Sequence[AddedPlugin] = (),
    without_plugins: Sequence[str] = (),
) -> AbstractContextManager[Session]:
    """A block with the facets `server`, `worlds`, `bots` and `events`, for scripts.

    It behaves as one test: what it makes ends with it, and it raises on exit if the server logged an error that was not
    allowed. It uses the run's shared server, or one of its own with `fresh` or an option of `fresh_server`. After the
    block, the session raises InvalidArgumentError.
    """
    caller = sys._getframe(1)
    file = caller.f_globals.get("__file__")
    # pytest names the running test here, so each use of one fixture gets its own names and diagnostics.
    test = os.environ.get("PYTEST_CURRENT_TEST", "").rpartition(" ")[0].partition("::")[2]
    name = f"{test or caller.f_code.co_name}-{caller.f_lineno}"
    marks = server_marks(fresh, overlay, config, add_plugins, without_plugins)
    return _block(origin_of(file), name, marks, checked_plugins(plugins))


@contextmanager
def _block(origin: Origin, name: str, marks: Marks, plugins: list[Plugin]) -> Iterator[Session]:
    enclosing = current_test_scope()
    shares = enclosing if enclosing and enclosing.lends_server and not marks.fresh else None
    with running(
        TestScope(origin, origin.stem or "start", name, marks, shares), plugins, watch_enclosing=False
    ) as scope:
        yield scope.session()
