"""An offline test of an MCDReforged plugin. Run: python -m tests.benchmarks.mcdr [PLUGIN '!!command' REPLY]"""

import json
import statistics
import sys
import tempfile
import time
import types
import unittest
from pathlib import Path

from lightkeeper import LightkeeperTestCase, assert_that

PLUGIN = Path(__file__).parents[2] / "conformance" / "mcdr" / "plugins" / "vault"
RUNS = 200
TARGET_MS = 20


def main(plugin=PLUGIN, command="!!vault word", reply="Backup 0 is done"):
    class Case(LightkeeperTestCase):
        def test(self):
            player = self.bots.join().chat(command)
            self.server.wait_until_idle()
            assert_that(player).received_message(reply)

    with tempfile.TemporaryDirectory() as folder:
        settings = f'server = "fake"\nmcdr_plugins = [{json.dumps(str(Path(plugin).resolve()))}]\n'
        Path(folder, "lightkeeper.toml").write_text(settings, encoding="utf-8")
        Case.__module__ = "mcdr_benchmark"  # The settings are found from the file of a test's module.
        module = sys.modules[Case.__module__] = types.ModuleType(Case.__module__)
        module.__file__ = str(Path(folder, "mcdr_benchmark.py"))
        times, cpu_times = [], []
        for _ in range(RUNS + 1):
            result, start, cpu_start = unittest.TestResult(), time.perf_counter(), time.process_time()
            Case("test").run(result)
            times.append((time.perf_counter() - start) * 1e3)
            cpu_times.append((time.process_time() - cpu_start) * 1e3)
            if not result.wasSuccessful():
                raise SystemExit((result.errors + result.failures)[0][1])
    first, *rest = times
    print(f"the first test: {first:.0f} ms")
    median, slowest = statistics.median(rest), statistics.quantiles(rest, n=20)[-1]
    print(f"each later test: median {median:.1f} ms, 95% within {slowest:.1f} ms (target: under {TARGET_MS} ms)")
    print(f"of which on the processor: median {statistics.median(cpu_times):.1f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
