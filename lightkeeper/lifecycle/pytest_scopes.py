"""pytest's tests and fixtures, as scopes. `lightkeeper.pytest_plugin` imports this only in a run that needs it.

A test's scope opens after its wider fixtures are set up and before its own are, and ends after its own are torn down.
"""

import inspect
from collections.abc import Hashable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import pytest

from ..case import LightkeeperTestCase
from ..plugin.port import Plugin
from ..scope import Scope, open_scopes, suspended
from ..values.errors import InvalidArgumentError
from ..values.suspicion import warn
from . import examples
from .marks import NO_MARKS, Marks, marks_of, server_marks
from .origin import file_of, origin_of
from .run import current_run
from .test_scope import TestScope, checked_plugins, lists_plugins, running
from .upcoming import FreshTest, next_fresh_tests

__tracebackhide__ = True

_WIDTHS = ("function", "class", "module", "package", "session")
_SCOPE = pytest.StashKey[TestScope]()
_NEXT_FRESH = pytest.StashKey[dict[Hashable, FreshTest]]()
_HAS_TEARDOWN = pytest.StashKey[bool]()
_FUNCTION_FIXTURES = pytest.StashKey[set[str]]()


class _OpenedBy:
    """The fixture that opened a scope, if it is wider than a function. `width` is an index into `_WIDTHS`."""

    name = ""
    width = 0


def note_next_fresh_test(item: pytest.Item, following: pytest.Item | None) -> None:
    """A worker of xdist knows only the `following` test. Any other process runs the session's tests in order."""
    session = item.session
    if hasattr(item.config, "workerinput"):
        current_run().ahead.next_test = _as_fresh(following) if following else None
        return
    if _NEXT_FRESH not in session.stash:
        session.stash[_NEXT_FRESH] = next_fresh_tests((each, _as_fresh(each)) for each in session.items)
    current_run().ahead.next_test = session.stash[_NEXT_FRESH].get(item)


def _as_fresh(item: pytest.Item) -> FreshTest | None:
    try:
        marks = _marks(item.listchain())
    except InvalidArgumentError:  # That test's own set-up reports it.
        return None
    if not marks.fresh or item.get_closest_marker("skip"):
        return None
    cls = getattr(item, "cls", None)
    is_case = cls is not None and issubclass(cls, LightkeeperTestCase)
    return FreshTest(origin_of(file_of(cls) if cls and is_case else str(item.path)).folder, marks)


def skip_if_lacking(item: pytest.Item) -> None:
    """Skip before any fixture is set up."""
    if _is_plain(item) and _asks_for_server(item):
        run = current_run()
        if reason := run.reason_to_skip(run.settings_at(item.path.parent), _marks(item.listchain())):
            pytest.skip(reason)


def scope_of_test(item: pytest.Item) -> TestScope:
    """The test's scope, which is opened if need be."""
    if not _is_plain(item):
        raise InvalidArgumentError("a LightkeeperTestCase has its own server, worlds, bots and events. Use those.")
    if _SCOPE not in item.stash or item.stash[_SCOPE].ended:  # A plugin may run a failed test again.
        scope = item.stash[_SCOPE] = _new_scope(item, item.name)
        scope.lends_server = True
        item.addfinalizer(scope.finish)
        with scope.observing():
            scope.begin(plugins := _plugins(item))
            if not plugins and lists_plugins(getattr(item, "cls", None), "plugins"):
                warn("only a LightkeeperTestCase loads its `plugins`. Write @pytest.mark.lightkeeper(plugins=[...]).")
    return item.stash[_SCOPE]


@contextmanager
def scope_of_group(node: pytest.Item | pytest.Collector) -> Iterator[TestScope]:
    """The scope of a class or a module. For a test outside any class, pytest gives the test as its class."""
    with running(_new_scope(node, None)) as scope:
        if isinstance(node, pytest.Collector):
            node.stash[_SCOPE] = scope
        yield scope


@contextmanager
def setting_up(fixture: pytest.FixtureDef[object], request: Any) -> Iterator[None]:
    """What a fixture makes must last as long as it does, so scopes that end sooner are out of sight meanwhile."""
    if width := _WIDTHS.index(fixture.scope):
        with suspended([scope for scope in open_scopes[1:] if scope.state(_OpenedBy).width < width]):
            before = set(open_scopes)
            yield
            note_opened(set(open_scopes) - before, fixture)
    elif _needs_scope(request.node):
        try:
            scope_of_test(request.node)
        except BaseException as error:
            # As pytest does for a fixture that raises. Without a result it skips the teardown, and the next use fails.
            fixture.cached_result = (None, fixture.cache_key(request), (error, error.__traceback__))
            raise
        request.node.stash.setdefault(_FUNCTION_FIXTURES, set()).add(fixture.argname)
        scopes_before = len(open_scopes)
        with _observing():
            yield
        if _may_use_server_in_teardown(fixture) or len(open_scopes) > scopes_before:
            request.node.stash[_HAS_TEARDOWN] = True
    else:
        yield


def note_opened(scopes: Iterable[Scope] | None, fixture: pytest.FixtureDef[object]) -> None:
    """Note that `fixture` has opened `scopes`. None means all, for the fixture that first imported LightKeeper."""
    for scope in open_scopes[1:] if scopes is None else scopes:
        opener = scope.state(_OpenedBy)
        opener.name, opener.width = fixture.argname, _WIDTHS.index(fixture.scope)


@contextmanager
def calling(item: pytest.Item) -> Iterator[None]:
    """Decide the outcome in the call phase, where pytest reports it as the test's own failure."""
    if not _is_plain(item):
        if any(_options([node for node in item.listchain() if isinstance(node, pytest.Class | pytest.Function)])):
            raise InvalidArgumentError(
                "the mark lightkeeper has no effect on a LightkeeperTestCase. Use its `plugins` and @fresh_server."
            )
        if item.config.getoption("usepdb"):
            item.instance._postpone_finish()  # type: ignore[attr-defined]
        yield
        return
    own = scope_of_test(item) if _needs_scope(item) else item.stash.get(_SCOPE, None)
    scopes = _scopes_of_this_test()
    with _observing(), ExitStack() as stack:
        if own and own.key.owner is own and scopes == [own]:
            _require_own_session(item)
        function = getattr(item, "obj", None)
        if scopes and examples.is_given(function):
            stack.enter_context(examples.scope_per_example(function, scopes[-1]))
            if _own_function_fixtures(item) == {"minecraft"}:
                stack.enter_context(examples.allowing_function_fixtures(function))
        yield
        for scope in reversed(scopes):
            scope.run_checks()
            scope.check()
    # So that an error which is logged as the bots leave is a failure too, and not an error in teardown.
    if own and not item.stash.get(_HAS_TEARDOWN, False) and "request" not in _parameters(item):
        own.finish()


def _require_own_session(item: pytest.Item) -> None:
    """A test would otherwise ask for a fresh server, and then use the shared one."""
    fixtures = getattr(item, "fixturenames", ())
    wider = [name for scope in _wider_scopes() if (name := scope.state(_OpenedBy).name) in fixtures]
    if wider and "minecraft" not in fixtures:
        raise InvalidArgumentError(
            f"this test asks for a fresh server, but `{wider[0]}` gives one that outlasts it. "
            "Use the fixture `minecraft`."
        )


@contextmanager
def _observing() -> Iterator[None]:
    """The innermost scope, which has the steps, explains a failure."""
    try:
        yield
    except BaseException as error:
        for number, scope in enumerate(reversed(_scopes_of_this_test())):
            scope.observe(error, explain=number == 0)
        raise


def _new_scope(node: pytest.Item | pytest.Collector, name: str | None) -> TestScope:
    """It shares the server of the nearest class or module that has one, unless a fresh server is asked for below."""
    chain = node.listchain()
    shares = None
    for number, above in enumerate(chain[:-1]):
        scope = above.stash.get(_SCOPE, None)
        if scope and not scope.ended and not _marks(chain[number + 1 :]).fresh:
            shares = scope
    origin = origin_of(str(node.path))
    owner = ".".join(each.name for each in chain if isinstance(each, pytest.Class)) or origin.stem
    return TestScope(origin, owner, name, _marks(chain), shares)


def _is_plain(item: pytest.Item) -> bool:
    """A LightkeeperTestCase opens its own scopes."""
    return not isinstance(getattr(item, "instance", None), LightkeeperTestCase)


def _names_us(item: pytest.Item) -> bool:
    fixtures = getattr(item, "fixturenames", ())
    return bool(
        {"minecraft", "minecraft_class", "minecraft_module"} & set(fixtures) or item.get_closest_marker("lightkeeper")
    )


def _asks_for_server(item: pytest.Item) -> bool:
    marks = _marks(item.listchain())
    return _names_us(item) or marks.fresh or bool(marks.capabilities)


def _needs_scope(item: pytest.Item) -> bool:
    return _is_plain(item) and (bool(_wider_scopes()) or _asks_for_server(item))


def _scopes_of_this_test() -> list[TestScope]:
    """The test's own, and those that its fixtures have opened with `start()`."""
    return [scope for scope in open_scopes if isinstance(scope, TestScope) and not scope.state(_OpenedBy).width]


def _wider_scopes() -> list[TestScope]:
    return [scope for scope in open_scopes if isinstance(scope, TestScope) and scope.state(_OpenedBy).width]


def _may_use_server_in_teardown(fixture: pytest.FixtureDef[object]) -> bool:
    module = fixture.func.__module__
    if module.startswith(("lightkeeper.", "_pytest.")):
        return module in ("_pytest.python", "_pytest.unittest")  # These call teardown_method and its kind.
    return "request" in fixture.argnames or (bool(fixture.argnames) and inspect.isgeneratorfunction(fixture.func))


def _parameters(item: pytest.Item) -> list[str]:
    return list(inspect.signature(item.function).parameters) if isinstance(item, pytest.Function) else []


def _own_function_fixtures(item: pytest.Item) -> set[str]:
    return set(_parameters(item)) & item.stash.get(_FUNCTION_FIXTURES, set())


def _options(nodes: list[Any]) -> Iterator[dict[str, Any]]:
    for mark in (mark for node in nodes for mark in node.own_markers if mark.name == "lightkeeper"):
        if mark.args or not mark.kwargs.keys() <= {"plugins", *inspect.signature(server_marks).parameters}:
            raise InvalidArgumentError(
                f"the mark lightkeeper takes plugins=, fresh= and the options of @fresh_server, "
                f"not {[*mark.args, *mark.kwargs]}"
            )
        yield mark.kwargs


def _marks(nodes: list[Any]) -> Marks:
    """Those of our decorators and of the mark `lightkeeper`, outermost first."""
    marks = NO_MARKS
    for node in nodes:
        if isinstance(node, pytest.Class | pytest.Function):
            marks += marks_of(node.obj)
        for options in _options([node]):
            marks += server_marks(**{name: value for name, value in options.items() if name != "plugins"})
    return marks


def _plugins(item: pytest.Item) -> list[Plugin]:
    plugins: list[Plugin] = []
    for options in _options(item.listchain()):
        plugins += [plugin for plugin in checked_plugins(options.get("plugins", ())) if plugin not in plugins]
    return plugins
