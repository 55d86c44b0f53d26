"""What bots' views cost a test that never asks, and that they answer after an hour: python -m tests.benchmarks.views

`cost` uses only what the first release had, so the same file measures that release too.
"""

import statistics
import sys
import time
import tracemalloc

import lightkeeper

CROWD, WITNESSES = 100, 20


def python_seconds(work):
    """The CPU time of this process, of which a busy machine takes none away."""
    started = time.process_time()
    work()
    return time.process_time() - started


def cost():
    with lightkeeper.start() as session:
        visits = [python_seconds(lambda: session.bots.join().execute_command("hello").remove()) for _ in range(300)]
        print(f"join, command, leave: {statistics.median(visits) * 1e3:.2f} ms of Python")
        seconds = python_seconds(lambda: session.bots.join_many(CROWD)[0].wait_ticks(100))
        print(f"{CROWD} bots join and idle for 100 ticks: {seconds:.2f} s of Python")
    with lightkeeper.start() as session:
        tracemalloc.start()
        session.bots.join_many(CROWD)[0].wait_ticks(100)
        print(f"each of them holds {tracemalloc.get_traced_memory()[0] / CROWD / 1000:.1f} kB")
        tracemalloc.stop()


def hour():
    with lightkeeper.start() as session:
        bots = session.bots.join_many(WITNESSES)
        started = time.perf_counter()
        seconds = python_seconds(lambda: session.server.skip_time(3600))
        print(f"an hour with {WITNESSES} bots: {time.perf_counter() - started:.1f} s, and {seconds:.1f} s of Python")
        if not hasattr(bots[0], "can_see"):
            return
        ground = bots[0].position().block().offset(y=-1)
        for bot in bots:
            lightkeeper.assert_that(bot.visible_entities()).has_count(WITNESSES - 1)
            lightkeeper.assert_that(bot).sees_block(ground, "grass_block").is_offered_command("hello")
            lightkeeper.assert_that(bot).tab_list().has_entry_count(WITNESSES)
        print("every view still answers")


if __name__ == "__main__":
    import os
    from pathlib import Path

    os.chdir(Path(__file__).parent)  # Its settings name the plugin that has /hello.
    for measure in sys.argv[1:] or ("cost", "hour"):
        {"cost": cost, "hour": hour}[measure]()
