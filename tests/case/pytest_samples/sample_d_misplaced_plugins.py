import pytest
from faulty import faulty

from lightkeeper import LightkeeperTestCase


@pytest.mark.lightkeeper(plugins=[faulty])
class TestMarkedCase(LightkeeperTestCase):
    def test_a_mark_on_a_test_case_fails(self):
        self.bots.join()


@pytest.mark.filterwarnings("error:only a LightkeeperTestCase loads")
class TestPlainClass:
    plugins = (faulty,)

    def test_plugins_on_a_plain_class_errs(self, minecraft):
        minecraft.bots.join()
