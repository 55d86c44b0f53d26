import pytest
from faulty import faulty

from lightkeeper import Capability, assert_that, fresh_server, requires, start

folders = []


@pytest.fixture
def session():
    with start(plugins=[faulty]) as session:
        yield session


def test_error_in_own_function_fixture_fails(session):
    folders.append(session.server.directory)
    session.bots.join().execute_command("divide 10")


def test_an_assertion_in_own_fixture_fails(session):
    assert_that(session.bots.join()).received_message("Nope")


@fresh_server
def test_fresh_reaches_the_block(session):
    assert session.server.directory != folders[0]


@requires(Capability.BUKKIT)
def test_requires_with_own_fixture_skips(session):
    raise AssertionError
