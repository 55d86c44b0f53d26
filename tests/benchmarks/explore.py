"""`lightkeeper explore` on the catalogue of planted bugs: `python -m tests.benchmarks.explore`.

It plays with every bug on, and runs the written tests with all on, with each on alone, and with none. A bug counts as
found if a test fails with it alone. Then it plays against the mended plugin.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

PLUGIN = Path(__file__).parents[2] / "integration" / "planted_bugs" / "plugin"
TARGET_RATE = 300
VISIBLE_BUGS = (
    *("pay-offline-player", "pay-amount-not-a-number", "top-page-out-of-range", "delhome-without-home"),
    *("home-deleted-during-warm-up", "tpa-visitor-has-left", "shop-empty-slot", "party-share-with-nobody"),
    *("party-joined-after-disbanding", "party-changed-while-iterated", "daily-best-roll-out-of-range"),
    *("shop-shift-click-takes-icon", "shop-refusal-takes-icon", "kit-preview-number-key-takes-icon"),
)
"""Those that show as a logged error or a taken icon."""

# The plugin reads its switches each time, so one server serves for every bug.
CHECK = """
import os, pathlib, sys, unittest
sys.path.insert(0, ".")
source = pathlib.Path("test_found.py").read_bytes()
pathlib.Path("shared.py").write_bytes(source.replace(b"@fresh_server", b""))
for bugs in sys.argv[1:]:
    pathlib.Path(os.environ["TOWN_BUGS_FILE"]).write_text(bugs)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromName("shared").run(result)
    print(len(result.failures) + len(result.errors))
"""


def main(seconds, seed, only):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        switches = folder / "bugs.txt"
        (folder / "lightkeeper.toml").write_text(f"plugins = [{{ source = '{PLUGIN}' }}]\ndiagnostics = 'off'\n")

        def python(*arguments):
            variables = os.environ | {"TOWN_BUGS_FILE": str(switches)}
            done = subprocess.run(
                [sys.executable, *arguments], cwd=folder, env=variables, stdout=subprocess.PIPE, text=True
            )
            return done.returncode, done.stdout

        def explore(bugs):
            switches.write_text(",".join(bugs))
            status, report = python("-m", "lightkeeper", "explore", "--seconds", seconds, "--seed", seed)
            rate = re.search(r"(\d+) a second", report)[1]
            print(f"  {rate} actions a second (target: {TARGET_RATE}), exit status {status}", flush=True)
            return report

        if only != "mended":
            print(f"with {len(VISIBLE_BUGS)} bugs on, for {seconds} s:", flush=True)
            report = explore(VISIBLE_BUGS)
            last = re.findall(r"^ *(\d+) s  \D", report, re.MULTILINE)[-1]
            written = (folder / "test_found.py").read_text("utf-8").count("def test_")
            confirmed = report.count("   Confirmed")
            print(f"  {written} tests, {confirmed} confirmed; the last new symptom came at {last} s")
            _, counts = python("-c", CHECK, ",".join(VISIBLE_BUGS), "", *VISIBLE_BUGS)
            together, mended, *alone = map(int, counts.split())
            missed = [bug for bug, red in zip(VISIBLE_BUGS, alone, strict=True) if not red]
            print(f"  red with the bugs on: {together}; red once mended: {mended}")
            print(f"  bugs found: {len(VISIBLE_BUGS) - len(missed)}; missed: {', '.join(missed) or 'none'}")
        if only != "bugs":
            print("mended:", flush=True)
            print(f"  false alarms: {len(re.findall(r'^[0-9]+[.] ', explore(()), re.MULTILINE))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", default="60")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--only", choices=("bugs", "mended"), help="play one of the two halves")
    main(**vars(parser.parse_args()))
