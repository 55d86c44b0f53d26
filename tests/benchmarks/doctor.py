"""How long `lightkeeper doctor --live` takes on the default server: `python -m tests.benchmarks.doctor`."""

import subprocess
import sys
import tempfile
import time

TARGET_SECONDS = 15


def main():
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "lightkeeper"]
        subprocess.run([*command, "prepare"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        began = time.perf_counter()
        subprocess.run([*command, "doctor", "--live"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        print(f"doctor --live: {time.perf_counter() - began:.1f} s (target: under {TARGET_SECONDS} s)")


if __name__ == "__main__":
    main()
