"""The pytest plugin, which pytest loads by itself. Until a test uses LightKeeper, it imports nothing more of it."""

import sys
from collections.abc import Generator, Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from .handles.session import Session

__tracebackhide__ = True

_FIXTURES = frozenset({"minecraft", "minecraft_class", "minecraft_module"})
_NEXT_ITEM = pytest.StashKey[pytest.Item | None]()


def _scopes() -> Any:
    from .lifecycle import pytest_scopes

    return pytest_scopes


def _in_use() -> bool:
    return "lightkeeper.lifecycle" in sys.modules


@pytest.fixture
def minecraft(request: pytest.FixtureRequest) -> "Session":
    """A Minecraft server with its worlds, bots and events. What the test makes there ends with the test."""
    session: Session = _scopes().scope_of_test(request.node).session()
    return session


@pytest.fixture(scope="class")
def minecraft_class(request: pytest.FixtureRequest) -> Iterator["Session"]:
    """A Minecraft server whose session lasts for a class. What a test makes there still ends with that test."""
    with _scopes().scope_of_group(request.node) as scope:
        yield scope.session()


@pytest.fixture(scope="module")
def minecraft_module(request: pytest.FixtureRequest) -> Iterator["Session"]:
    """A Minecraft server whose session lasts for a module. What a test makes there still ends with that test."""
    with _scopes().scope_of_group(request.node) as scope:
        yield scope.session()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "lightkeeper(plugins=[], fresh=False, **options): load Python plugins for each test, or use a fresh server "
        "with the options of @fresh_server",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item, nextitem: pytest.Item | None) -> None:
    item.stash[_NEXT_ITEM] = nextitem


def pytest_runtest_setup(item: pytest.Item) -> None:
    if (
        _in_use()
        or not _FIXTURES.isdisjoint(getattr(item, "fixturenames", ()))
        or item.get_closest_marker("lightkeeper")
    ):
        _scopes().note_next_fresh_test(item, item.stash.get(_NEXT_ITEM, None))
        _scopes().skip_if_lacking(item)


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(fixturedef: "pytest.FixtureDef[object]", request: Any) -> Generator[None, object, object]:
    was_in_use = _in_use()
    with _scopes().setting_up(fixturedef, request) if was_in_use else nullcontext():
        value = yield
    if not was_in_use and _in_use():
        _scopes().note_opened(None, fixturedef)
    return value


# First, so that Hypothesis's own plugin sees the settings that are changed here.
@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, object, object]:
    with _scopes().calling(item) if _in_use() else nullcontext():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem: pytest.Item | None) -> Generator[None, object, object]:
    result = yield
    # Here and not at the session's end, so that it reaches every report, from a worker of xdist too.
    if nextitem is None and _in_use():
        from .lifecycle.run import current_run

        current_run().conclude()
    return result
