import pytest
from hypothesis import given
from hypothesis import strategies as st

from lightkeeper import assert_that
from lightkeeper.plugin import Platform, PlayerJoined


def greeter(platform: Platform) -> None:
    platform.on(PlayerJoined, lambda event: event.player.send_message(f"Welcome, {event.player.name}"))


@pytest.fixture(scope="module")
def arena(minecraft_module):
    return minecraft_module.worlds.create()


@pytest.mark.lightkeeper(plugins=[greeter])
def test_a_player_is_welcomed(minecraft, arena):
    alex = minecraft.bots.join("Alex", world=arena)

    assert_that(alex).received_message("Welcome, Alex").is_in_world(arena)


@pytest.mark.lightkeeper(plugins=[greeter])
@given(name=st.from_regex(r"[A-Za-z]{3,16}", fullmatch=True))
def test_any_name_is_welcomed(minecraft, name):
    assert_that(minecraft.bots.join(name)).received_message(f"Welcome, {name}")
