"""With `sprint = "waits"`, an action is read at once, and then settles for a whole tick of real time."""

import time

from lightkeeper import LightkeeperTestCase

ACTIONS = 10
TICK = 0.05


class ActionTest(LightkeeperTestCase):
    def test_a_reply_from_the_next_tick_has_arrived(self):
        player = self.bots.join()

        for number in range(ACTIONS):
            self.assertEqual(player.execute_command(f"fixture next-tick {number}").received_messages()[-1], str(number))

    def test_each_action_takes_two_ticks_of_which_one_is_never_sprinted(self):
        player = self.bots.join()
        first_tick, started = self.server.current_tick(), time.monotonic()

        for number in range(ACTIONS):
            player.execute_command(f"fixture next-tick {number}")

        self.assertGreaterEqual(time.monotonic() - started, (ACTIONS - 1) * TICK)
        self.assertGreaterEqual(self.server.current_tick() - first_tick, 2 * ACTIONS)
