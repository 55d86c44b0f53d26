"""What the trace is told of the bots' screens."""

import time
import unittest

from lightkeeper.live.screen_history import record_slots
from lightkeeper.values.received import ScreenLog


class SlotsTest(unittest.TestCase):
    def test_a_report_that_arrives_late_counts_from_when_the_agent_looked(self):
        log, looked = ScreenLog(), int(time.time()) - 5
        log.update("Alex", "title", "Later")

        slots = {"inventory": {"items": [], "held_slot": 3, "capacity": 36}, "menu": None}
        record_slots(log, {"name": "Alex", "slots": slots, "micros": looked * 10**6})

        inventory, title = log.changes()
        self.assertEqual((inventory.time, inventory.read().held_slot, title.read()), (looked, 3, "Later"))
