import pytest
from faulty import faulty
from hypothesis import given, settings
from hypothesis import strategies as st

from lightkeeper import Capability, InvalidArgumentError, Session, assert_that, fresh_server, requires

pytestmark = pytest.mark.lightkeeper(plugins=[faulty])
kept = {}


@pytest.fixture(scope="module")
def host(minecraft_module):
    return minecraft_module.bots.join("Host")


@pytest.fixture
def leaver(minecraft):
    bot = minecraft.bots.join()
    yield bot
    bot.execute_command("divide 10")


def test_it_gives_a_session_with_the_plugins(minecraft):
    assert isinstance(minecraft, Session)
    kept.update(session=minecraft, folder=minecraft.server.directory)
    assert_that(minecraft.bots.join("Alex").execute_command("divide 1")).received_message("1")


def test_the_session_and_its_bots_ended_with_their_test(minecraft):
    minecraft.bots.join("Alex")
    with pytest.raises(InvalidArgumentError, match="session has ended"):
        kept["session"].bots.join()


def test_an_assertion_fails(minecraft):
    assert_that(minecraft.bots.join()).received_message("Nope")


def test_error_in_function_fails(minecraft):
    minecraft.bots.join().execute_command("divide 10")


def test_error_in_quit_fails(minecraft):
    minecraft.bots.join("Grumpy")


def test_error_in_teardown_errs(leaver):
    pass


def test_an_allowed_error(minecraft):
    minecraft.server.errors.allow("ZeroDivisionError")
    minecraft.bots.join().execute_command("divide 10")


@fresh_server
def test_fresh_on_a_function(minecraft):
    assert minecraft.server.directory != kept["folder"]


@requires(Capability.BUKKIT)
def test_requires_on_a_function_skips(minecraft):
    raise AssertionError


@pytest.mark.lightkeeper(plugin=[faulty])
def test_a_misspelt_option_errs(minecraft):
    pass


@settings(derandomize=True, database=None)
@given(st.integers(0, 1000))
def test_examples_fails(minecraft, number):
    minecraft.bots.join("Example").execute_command(f"divide {number}")


@settings(derandomize=True, database=None, max_examples=5)
@given(st.integers(0, 9))
def test_examples_leave_no_bot(minecraft, number):
    minecraft.bots.join("Example").execute_command(f"divide {number}")


@fresh_server
class TestFreshClass:
    def test_a_class_gets_its_own_server(self, minecraft_class):
        kept["class"] = minecraft_class.server.directory
        assert kept["class"] != kept["folder"]

    def test_and_its_tests_share_it(self, minecraft):
        assert minecraft.server.directory == kept["class"]


class TestClass:
    def test_error_in_class_fails(self, minecraft_class):
        minecraft_class.bots.join("Alex").execute_command("divide 10")

    def test_a_module_fixture_that_is_first_used_in_a_class(self, minecraft_class, host):
        minecraft_class.bots.join("Alex")


def test_outlives_that_class(host):
    assert_that(host.execute_command("divide 1")).received_message("1")


def test_error_in_module_fails(host):
    host.execute_command("divide 10")


@fresh_server
def test_fresh_on_a_wider_fixture_fails(minecraft_module):
    pass


def test_the_last_test_is_not_blamed(minecraft_module):
    minecraft_module.bots.join("Alex")
