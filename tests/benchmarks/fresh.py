"""Ten tests that each wait for 2 s, on fresh servers and on a shared one: python -m tests.benchmarks.fresh [ROUNDS]

Each does what the standard test does, and then sleeps. A time is that of a whole process, with its first boot.
"""

import os
import statistics
import subprocess
import sys
import time

from lightkeeper import LightkeeperTestCase, fresh_server
from tests.benchmarks.ours import Standard, timed

TESTS = 10
WAIT_SECONDS = 2
TARGET = 1.2


class Shared(LightkeeperTestCase):
    def runTest(self):
        Standard.runTest(self)
        time.sleep(WAIT_SECONDS)


@fresh_server
class Fresh(Shared):
    pass


@fresh_server
class Unpaused(LightkeeperTestCase):
    """For the soak run."""

    runTest = Standard.runTest


def seconds(case, tests=TESTS, **variables):
    command = [sys.executable, "-m", "unittest", *[f"tests.benchmarks.fresh.{case.__name__}.runTest"] * tests]
    environment = os.environ | {"LIGHTKEEPER_STRICT": "true"} | variables

    def run():
        done = subprocess.run(command, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)

    return timed(run)


def main(rounds=1):
    seconds(Shared, 1)  # It fills the caches.
    times = [
        (seconds(Shared), seconds(Fresh), seconds(Fresh, LIGHTKEEPER_BOOT_AHEAD="false")) for _ in range(int(rounds))
    ]
    shared, ahead, in_turn = map(statistics.median, zip(*times, strict=True))
    print(f"On a shared server: {shared:.1f} s")
    print(f"On fresh servers: {ahead:.1f} s, which is {ahead / shared:.2f} times that. The target is at most {TARGET}.")
    print(f"With boot_ahead = false: {in_turn:.1f} s, which is {in_turn / shared:.2f} times.")


if __name__ == "__main__":
    main(*sys.argv[1:])
