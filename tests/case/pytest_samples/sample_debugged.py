from lightkeeper import LightkeeperTestCase


def test_function(minecraft):
    bot = minecraft.bots.join("Alex")
    assert not bot


class Case(LightkeeperTestCase):
    def tearDown(self):
        self.bots.join("Late")

    def test_a(self):
        bot = self.bots.join("Alex")
        assert not bot

    def test_b(self):
        self.bots.join("Alex")
