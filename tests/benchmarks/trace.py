"""The size of a trace of 10,000 steps, and how long Chromium takes to show it: python -m tests.benchmarks.trace

The cost of recording is the standard test with and without `LIGHTKEEPER_DIAGNOSTICS=off`.
"""

import json
import re
import runpy
import time
from pathlib import Path

from lightkeeper import LightkeeperTestCase

ROOT = Path(__file__).parents[2]


class Long(LightkeeperTestCase):
    def runTest(self):
        bot = self.bots.join()
        for number in range(5000):
            bot.give("diamond", 1 + number % 64, name=f"Gem {number}", lore=["Rare"], slot=number % 36)
            bot.execute_command("hello")
        self.fail()


def main():
    views = runpy.run_path(str(ROOT / "integration" / "trace" / "test_trace.py"))["views"]
    ((_, failure),) = Long().run().failures
    trace = Path(re.search(r"^trace: (.+)$", failure, re.MULTILINE)[1])
    started = time.perf_counter()
    views(trace)
    print(
        json.dumps(
            {"megabytes": trace.stat().st_size / 1e6, "seconds_with_browser_start": time.perf_counter() - started}
        )
    )


if __name__ == "__main__":
    main()
