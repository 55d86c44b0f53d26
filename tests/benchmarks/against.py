"""This checkout against another, in turns: python -m tests.benchmarks.against FOLDER [ROUNDS]

The other checkout needs its own `.venv`. The standard test also runs with no trace recorded, and with no rewriting.
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def seconds(python, folder, measure, count, variables):
    command = [python, "-m", "tests.benchmarks.ours", measure, str(count)]
    done = subprocess.run(command, cwd=folder, env=os.environ | variables, capture_output=True, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])["seconds"]


def compare(other, rounds, measure, count, variables, variants):
    sides = {"the other": (other / ".venv" / "bin" / "python", other, {})}
    sides |= {name: (sys.executable, ROOT, more) for name, more in {"this one": {}, **variants}.items()}
    times = {name: [] for name in sides}
    for _ in range(rounds + 1):
        for name, (python, folder, more) in sides.items():
            times[name].append(seconds(python, folder, measure, count, variables | more))
    medians = {name: statistics.median(each[1:]) for name, each in times.items()}  # The first round fills the caches.
    for name, median in medians.items():
        print(f"{measure}, {name}: {median * 1000:.4g} ms, {median / medians['the other']:.2f} times", flush=True)


if __name__ == "__main__":
    checkout, repeats = Path(sys.argv[1]).absolute(), int(sys.argv[2]) if sys.argv[2:] else 5
    compare(checkout, 3 * repeats, "offline", 600, {"LIGHTKEEPER_SERVER": "fake"}, {})
    leaner = {"no trace": {"LIGHTKEEPER_DIAGNOSTICS": "off"}, "no rewriting": {"LIGHTKEEPER_INSTRUMENT": "false"}}
    compare(checkout, repeats, "standard", 100, {}, leaner)
