"""The reliability figures in docs/performance.md: python -m tests.benchmarks.soak NAME COUNT

NAME is one of RUNS. Other processes keep every core busy meanwhile. Nothing is retried.
"""

import argparse
import multiprocessing
import os
import random
import subprocess
import sys
import time

from lightkeeper.lifecycle.capacity import has_room
from lightkeeper.settings import Settings
from tests.benchmarks.ours import Standard


def spin():
    while multiprocessing.parent_process().is_alive():
        sum(range(100_000))


def in_new_process(*arguments, **variables):
    """What went wrong. A run in which no test passed counts, as when an optional package is missing."""
    command = [sys.executable, "-m", "unittest", *arguments, "--verbose"]
    done = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    return done.stderr if done.returncode or "ok\n" not in done.stderr else ""


def example(number):
    return in_new_process("discover", "docs/examples/shop")


def application(number):
    return in_new_process("discover", "docs/examples/lobby")


def java(number):
    """Spies, stubs, doubles, seeds and the clock."""
    return in_new_process("discover", "docs/examples/daily")


def mcdr(number):
    return in_new_process("conformance.mcdr.test_plugins", "conformance.mcdr.test_commands")


def fresh(number):
    """Five standard tests with no pause, so that each takes its server at another point of the boot."""
    if not has_room(Settings.heap_mb):
        return "no server boots ahead with these cores and this memory"
    return in_new_process(*["tests.benchmarks.fresh.Unpaused.runTest"] * 5, LIGHTKEEPER_STRICT="true")


def scenarios(number):
    """Each round has a server of its own, and an order that follows from its number."""
    listing = [sys.executable, "-m", "lightkeeper", "test", "--list", "conformance"]
    names = subprocess.run(listing, capture_output=True, text=True, check=True).stdout.split()
    classes = {}
    for name in random.Random(number).sample(names, len(names)):
        classes.setdefault(name.rpartition(".")[0], []).append(name)
    return in_new_process(*(name for tests in classes.values() for name in tests))


def standard(number):
    result = Standard().run()
    return "".join(trace for _, trace in result.errors + result.failures)


RUNS = (example, application, java, mcdr, fresh, scenarios, standard)

if __name__ == "__main__":
    by_name = {each.__name__: each for each in RUNS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=by_name)
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, help="the number of the first round")
    parser.add_argument("--busy", type=int, default=os.cpu_count(), help="busy loops; 0 if other runs are the load")
    options = parser.parse_args()
    for _ in range(options.busy):
        multiprocessing.Process(target=spin, daemon=True).start()
    failures, began = 0, time.perf_counter()
    for number in range(options.first, options.first + options.count):
        if trouble := by_name[options.name](number):
            failures += 1
            print(f"number {number} failed:\n{trouble}", flush=True)
    print(f"{options.name}: {failures} of {options.count} failed, in {time.perf_counter() - began:.0f} s")
    sys.exit(bool(failures))
