"""Actions, reads and idle ticks on a Bukkit server: LIGHTKEEPER_JAR=server.jar python -m tests.benchmarks.bukkit

It measures the `sprint` mode of `LIGHTKEEPER_SPRINT`, on the plugin of the Bukkit example.
"""

import os
import statistics
import time
from pathlib import Path

import lightkeeper
from tests.benchmarks.ours import IDLE_SECONDS, timed

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "bukkit-shop"
SECONDS_EACH = 4
MOST_RUNS = 500


def report(what, work, between=lambda: None):
    times, end = [], time.monotonic() + SECONDS_EACH
    while time.monotonic() < end and len(times) < MOST_RUNS:
        between()
        times.append(timed(work) * 1000)
    median, slow = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{what}: median {median:.1f} ms, 95th percentile {slow:.1f} ms, of {len(times)}")


def standard_test():
    with lightkeeper.start() as session:
        buyer = session.bots.join(permissions=["shop.use"]).execute_command("shop")
        buyer.wait_for_menu().click_item("Sword")
        lightkeeper.assert_that(buyer).received_message("Bought")


def main():
    os.environ["LIGHTKEEPER_SETTINGS"] = str(EXAMPLE / "lightkeeper.toml")
    with lightkeeper.start() as session:
        visitor = session.bots.join()
        report('A command (target under "all": 5 ms)', lambda: visitor.execute_command("shop"))
        report("A change by the agent", lambda: visitor.set_health(20))
        report("A read after a pause", visitor.snapshot, between=lambda: time.sleep(0.007))
        visitor.remove()
        report("The standard test", standard_test)
        first = session.server.current_tick()
        seconds = timed(lambda: time.sleep(IDLE_SECONDS))
        print(f"Idle: {(session.server.current_tick() - first) / seconds:.1f} ticks a second")


if __name__ == "__main__":
    main()
