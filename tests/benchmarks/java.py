"""The cost of a call into Java, and of the rewriting when unused: python -m tests.benchmarks.java [MEASURE ...]"""

import statistics
import sys
import tempfile
from pathlib import Path

import lightkeeper

from .__main__ import HERE, TRIVIAL_TEST, ours, python, runtime
from .ours import timed

MODES = ("true", "false")


def call():
    with lightkeeper.start() as session:
        session.bots.join()
        server = session.server.java.type("net.minestom.server.MinecraftServer")
        seconds = statistics.median(timed(lambda: server.getBrandName()) for _ in range(1000))
    print(f"A call that reads a value, with one bot, median of 1,000: {seconds * 1000:.2f} ms")


def compare(what, measure, repeats):
    """The two modes take turns, so that a busy spell of the machine falls on both."""
    rounds = [[measure(mode) for mode in MODES] for _ in range(repeats)]
    on, off = map(statistics.median, zip(*rounds, strict=True))
    print(f"{what}, median of {repeats}: {on:.2f} s with the rewriting, {off:.2f} s without, {on / off - 1:+.0%}")


def standard():
    compare("100 standard tests", lambda mode: ours("standard", 100, LIGHTKEEPER_INSTRUMENT=mode)["seconds"], 3)


def whole_run():
    with tempfile.TemporaryDirectory() as scratch:
        for mode in MODES:
            folder = Path(scratch, mode)
            folder.mkdir()
            (folder / "test_trivial.py").write_text(TRIVIAL_TEST)
            plugins = f"plugins = [{{ source = '{HERE / 'plugin'}' }}]"
            (folder / "lightkeeper.toml").write_text(f"instrument = {mode}\n{plugins}\n")
        compare("A whole run of one test", lambda mode: timed(python("-m", "unittest", folder=Path(scratch, mode))), 5)


if __name__ == "__main__":
    runtime()
    for name in sys.argv[1:] or ("call", "standard", "whole_run"):
        {"call": call, "standard": standard, "whole_run": whole_run}[name]()
