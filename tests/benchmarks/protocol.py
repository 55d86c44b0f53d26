"""What the typed protocol costs. Run: python -m tests.benchmarks.protocol"""

import importlib
import pkgutil
import time
import timeit

import lightkeeper.values.items
import lightkeeper.values.players
import lightkeeper.values.worlds  # noqa: F401  A run imports these anyway, so they do not count.

CALLS = 200_000


def main():
    start = time.perf_counter()
    package = importlib.import_module("lightkeeper.live.protocol")
    topics = {
        module.name: importlib.import_module(f"{package.__name__}.{module.name}")
        for module in pkgutil.iter_modules(package.__path__)
    }
    print(f"importing every declaration: {(time.perf_counter() - start) * 1e3:.1f} ms")
    wait = topics["ticks"].wait
    seconds = min(timeit.repeat(lambda: wait(count=1, sprint=False), number=CALLS, repeat=5))
    print(f"building a request: {seconds / CALLS * 1e6:.2f} microseconds")


if __name__ == "__main__":
    main()
