"""The speed figures in docs/performance.md. Run on a quiet Linux machine: python -m tests.benchmarks [MEASURE ...]"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from lightkeeper import provision, settings

HERE = Path(__file__).parent
REPEATS = 5
TICK = 0.05
TRIVIAL_TEST = """
from lightkeeper import LightkeeperTestCase

class Trivial(LightkeeperTestCase):
    def test_a_bot_joins(self):
        self.assertEqual(self.bots.join("Alex").name, "Alex")
"""


@cache
def runtime():
    prepared = provision.prepare(settings.load(HERE))
    prepared.server.warm_up()
    return prepared


def figures(*command, **variables):
    done = subprocess.run(command, env=os.environ | variables, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def ours(measure, count=0, **variables):
    return figures(sys.executable, "-m", "tests.benchmarks.ours", measure, str(count), **variables)


@contextmanager
def booted(command, ready, folder=None):
    """A server that no test process drives, and the line in which it says that it is ready."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as server:
        try:
            yield next(line for line in server.stdout if ready in line)
        finally:
            server.kill()


def peer(measure, count):
    folder = runtime().new_folder()
    with booted(runtime().command(folder, 0), "Ready on port", folder) as line:
        result = figures("node", str(HERE / "peer.js"), line.split()[-1], measure, str(count))
    runtime().remove_folder(folder)
    return result


def median_seconds(work):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(REPEATS))


def python(*arguments, folder=None):
    return lambda: subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, check=True)


def standard():
    theirs = peer("standard", 100)["seconds"]
    mine, unhurried = (ours("standard", 100, LIGHTKEEPER_SPRINT=mode) for mode in ("all", "waits"))
    sprinted, waits = mine["seconds"], unhurried["seconds"]
    yield f"100 standard tests: peer {theirs:.1f} s, ours {sprinted:.2f} s, {theirs / sprinted:.1f} times as fast"
    yield f"  CPU: {mine['python']:.2f} s in Python, {mine['server']:.2f} s in the server"
    later = ours("warm", 100)["seconds"]
    yield f"  tests 1,101 to 1,200: {later:.2f} s, {theirs / later:.1f} times as fast"
    yield f'  with sprint = "waits": {waits:.1f} s, {waits / theirs:.2f} times the peer\'s time'


def action():
    seconds = ours("action", 1000)["seconds"]
    yield f"an action with its barrier: {seconds * 1000:.2f} ms, 1/{TICK / seconds:.0f} of a tick"


def hour():
    seconds = ours("hour")["seconds"]
    yield f"skip_time of one hour: {seconds:.2f} s, {3600 / seconds:.0f} times real time"


def busy_sprint():
    optimizing = {"LIGHTKEEPER_SETTINGS": str(HERE / "optimizing.toml")}
    ours("action", 1, **optimizing)  # It fills the AOT cache.
    usual, optimized = (ours("busy_sprint", 500, **variables)["seconds"] for variables in ({}, optimizing))
    yield f"skip_time of ten minutes with 500 pigs: {usual:.1f} s, and {optimized:.1f} s with the optimizing compiler"


def whole_run():
    with tempfile.TemporaryDirectory() as folder:
        class_path = os.pathsep.join(map(str, [folder, *runtime().server.compiler.class_path]))
        subprocess.run(
            [runtime().java.with_name("javac"), "-cp", class_path, "-d", folder, HERE / "Bare.java"], check=True
        )
        Path(folder, "test_trivial.py").write_text(TRIVIAL_TEST)

        def boot_bare():
            with booted([runtime().java, "-cp", class_path, "Bare"], "ready"):
                pass

        bare, run = median_seconds(boot_bare), median_seconds(python("-m", "unittest", "discover", folder=folder))
    yield f"a whole run of one test: {run:.2f} s; the bare server's boot: {bare:.2f} s; ratio {run / bare:.2f}"
    example = python("-m", "unittest", "discover", "-s", "docs/examples/shop")
    example()
    yield f"  the shop example: {median_seconds(example):.2f} s"


def crowd():
    theirs, mine = peer("crowd", 100), ours("crowd", 100)
    for key, unit in ("megabytes", "MB"), ("cpu", "s of CPU"):
        yield f"100 bots: peer {theirs[key]:.1f} {unit}, ours {mine[key]:.2f}, 1/{theirs[key] / mine[key]:.1f}"
    yield f"  ours before the first bot: {mine['empty']:.1f} MB"
    most = ours("crowd", 1000)
    cpu = f"{most['cpu']:.1f} s of CPU, {most['cpu'] / mine['cpu']:.0f} times that of 100"
    yield f"1,000 bots: {most['megabytes']:.0f} MB and {cpu}"
    yield f"  a minute after the join: {most['online']} online, {most['megabytes_later']:.0f} MB"


def idle():
    used = ours("idle")
    yield f"a waiting test uses {used['python']:.1%} of a core, and its server {used['server']:.1%}"


def long_run():
    run = ours("long_run", 5000)
    yield f"test 5,000 takes {run['ratio']:.2f} times as long as test 100; held {run['early']}, then {run['late']}"


def scaling():
    for load, cost in ours("scaling").items():
        yield f"ten times {cost['count']} {load}: {cost['time']:.1f} times the time, {cost['memory']:.1f} the memory"


def offline():
    yield f"an offline test: {ours('offline', 2000, LIGHTKEEPER_SERVER='fake')['seconds'] * 1000:.2f} ms"

    def importing(module):
        code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
        return statistics.median(figures(sys.executable, "-c", code) for _ in range(REPEATS))

    yield f"importing lightkeeper_doubles: {importing('lightkeeper_doubles') / importing('unittest'):.2f} of unittest"


def preparing():
    code = (
        "import time; t = time.perf_counter(); from lightkeeper import provision, settings; from pathlib import Path;"
        "provision.prepare(settings.load(Path('tests/benchmarks'))); print(time.perf_counter() - t)"
    )
    seconds = statistics.median(figures(sys.executable, "-c", code) for _ in range(REPEATS))
    yield f"preparing with warm caches, imports included: {seconds:.3f} s"


MEASURES = (standard, action, hour, busy_sprint, whole_run, crowd, idle, long_run, scaling, offline, preparing)

if __name__ == "__main__":
    runtime()
    by_name = {measure.__name__: measure for measure in MEASURES}
    for name in sys.argv[1:] or by_name:
        for line in by_name[name]():
            print(line, flush=True)
