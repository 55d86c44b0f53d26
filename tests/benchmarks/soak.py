"""The reliability figures in docs/performance.md: python -m tests.benchmarks.soak example|scenarios|standard COUNT

Other processes keep every core busy meanwhile. Nothing is retried.
"""

import multiprocessing
import os
import random
import subprocess
import sys

from tests.benchmarks.ours import Standard


def spin():
    while multiprocessing.parent_process().is_alive():
        sum(range(100_000))


def in_new_process(*arguments):
    done = subprocess.run([sys.executable, "-m", "unittest", *arguments], capture_output=True, text=True)
    return done.stderr if done.returncode else ""


def example(number):
    return in_new_process("discover", "docs/examples/shop")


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


if __name__ == "__main__":
    attempt = {each.__name__: each for each in (example, scenarios, standard)}[sys.argv[1]]
    for _ in range(os.cpu_count()):
        multiprocessing.Process(target=spin, daemon=True).start()
    failures = 0
    for number in range(int(sys.argv[2])):
        if trouble := attempt(number):
            failures += 1
            print(f"number {number} failed:\n{trouble}", flush=True)
    print(f"{sys.argv[1]}: {failures} of {sys.argv[2]} failed")
    sys.exit(bool(failures))
