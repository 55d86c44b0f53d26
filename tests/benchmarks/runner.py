"""The runner's figures. Run it on a quiet machine: python -m tests.benchmarks.runner"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 3


def write_suite(folder, *, tests, body, per_class=100):
    lines = ["import time", "from lightkeeper import LightkeeperTestCase"]
    for number in range(tests):
        if number % per_class == 0:
            lines.append(f"class Case{number}(LightkeeperTestCase):")
        lines.append(f"    def test_{number}(self): {body}")
    (folder / "test_suite.py").write_text("\n".join(lines))


def seconds(folder, *arguments):
    """The whole process, with its output going to a file."""
    with (folder / "output.txt").open("w") as output:
        started = time.perf_counter()
        process = subprocess.run([sys.executable, "-m", *arguments], cwd=folder, stdout=output, stderr=output)
        elapsed = time.perf_counter() - started
    if process.returncode:
        sys.exit((folder / "output.txt").read_text()[-4000:])
    return elapsed


def reporting(folder, tests):
    write_suite(folder, tests=tests, body="pass")
    plain = min(seconds(folder, "unittest", "-q") for _ in range(REPEATS))
    reports = ("--output", "report.json", "--output", "report.xml")
    ours = min(seconds(folder, "lightkeeper", "test", *reports) for _ in range(REPEATS))
    print(f"{tests} empty tests: unittest {plain:.2f} s, lightkeeper test with both reports {ours:.2f} s")
    print(f"  reporting adds {(ours - plain) / tests * 1000:.3f} ms a test")


def workers(folder, tests):
    write_suite(folder, tests=1, body="self.bots.join()")
    seconds(folder, "pytest")  # Warms the caches.
    write_suite(folder, tests=tests, body="self.bots.join(); time.sleep(1)")
    one, two = (seconds(folder, "pytest", "-n", count) for count in "12")
    print(f"{tests} tests that each join a bot and wait 1 s: one xdist worker {one:.1f} s, two {two:.1f} s")
    print(f"  two are {one / two:.2f} times as fast")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", type=int, default=10_000, help="empty tests for the reporting figure")
    parser.add_argument("--seconds", type=int, default=60, help="length of the suite for the xdist figure")
    options = parser.parse_args()
    for measure, size in ((reporting, options.tests), (workers, options.seconds)):
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), size)


if __name__ == "__main__":
    main()
