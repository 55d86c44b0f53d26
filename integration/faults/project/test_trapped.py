import stuck

from lightkeeper import LightkeeperTestCase, fresh_server


class Joining(LightkeeperTestCase):
    def test_1_hangs(self):
        self.bots.join()

    @fresh_server
    def test_2_has_a_server_that_boots_ahead(self):
        self.bots.join()


class Answering(LightkeeperTestCase):
    def test_hangs(self):
        self.server.java.stub("trap.Trap.answer", stuck.hang)
        self.server.java.type("trap.Trap").ask()


class Mcdr(LightkeeperTestCase):
    def test_hangs(self):
        self.server.execute_command("!!hang")
