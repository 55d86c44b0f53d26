"""Fixtures written with `start()`. This module runs first, so its fixture is the run's first use of LightKeeper."""

import pytest

import lightkeeper

kept = {}


@pytest.fixture(scope="module")
def shared():
    from faulty import faulty

    with lightkeeper.start(plugins=[faulty]) as session:
        yield session


def test_the_block_owns_what_a_test_makes(shared):
    kept["bot"] = shared.bots.join()


def test_error_in_own_module_fixture_fails(shared):
    kept["bot"].execute_command("divide 10")


def test_the_next_test_is_not_blamed(shared):
    assert kept["bot"].is_online()
