"""One measure of LightKeeper, in a process and on a server of its own: python -m tests.benchmarks.ours NAME [COUNT]"""

import json
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

import lightkeeper
from lightkeeper import LightkeeperTestCase, assert_that

IDLE_SECONDS = 5
KEEP_ALIVE_SECONDS = 55
"""Long enough for a server to drop a bot that has fallen behind, several times over."""


class Standard(LightkeeperTestCase):
    def runTest(self):
        buyer = self.bots.join()
        buyer.execute_command("shop")
        buyer.wait_for_menu().click_item("Sword")
        assert_that(buyer).received_message("Bought")


class Offline(LightkeeperTestCase):
    plugins = [lambda platform: platform.register_command("hello", lambda sender, words: sender.send_message("Hello"))]

    def runTest(self):
        assert_that(self.bots.join().execute_command("hello")).received_message("Hello")


def timed(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def passing(case):
    result = case().run()
    if not result.wasSuccessful():
        sys.exit((result.errors + result.failures)[0][1])


def cpu_seconds():
    """Of this process, and of its servers."""
    import psutil

    return time.process_time(), sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())


def megabytes():
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmRSS")) / 1024


def boot():
    with lightkeeper.start() as session:
        return session.server.directory


def standard(count):
    boot()
    before = cpu_seconds()
    seconds = sum(timed(lambda: passing(Standard)) for _ in range(count))
    python, server = (now - then for now, then in zip(cpu_seconds(), before, strict=True))
    return {"seconds": seconds, "python": python, "server": server}


def warm(count):
    """The standard tests that follow 1,100 others."""
    standard(1100)
    return standard(count)


def offline(count):
    return {"seconds": statistics.median(timed(lambda: passing(Offline)) for _ in range(count))}


def action(count):
    with lightkeeper.start() as session:
        bot = session.bots.join()
        return {"seconds": statistics.median(timed(lambda: bot.execute_command("hello")) for _ in range(count))}


def hour(_):
    with lightkeeper.start() as session:
        session.bots.join()
        return {"seconds": timed(lambda: session.server.skip_time(3600))}


def busy_sprint(count):
    """Ten minutes of ticks that have work to do."""
    with lightkeeper.start() as session:
        session.bots.join()
        for number in range(count):
            session.worlds.main().spawn_entity("pig", (number % 20, 70, number // 20))
        return {"seconds": timed(lambda: session.server.skip_time(600))}


def crowd(count):
    with lightkeeper.start() as session:
        empty = megabytes()
        bots = session.bots.join_many(count)
        time.sleep(IDLE_SECONDS)
        used = {"megabytes": megabytes(), "empty": empty, "cpu": time.process_time()}
        time.sleep(KEEP_ALIVE_SECONDS if count > 100 else 0)
        assert_that(bots[-1].execute_command("hello")).received_message("Hello")
        return used | {"online": sum(bot.is_online() for bot in bots), "megabytes_later": megabytes()}


def idle(_):
    with lightkeeper.start() as session:
        session.bots.join()
        time.sleep(IDLE_SECONDS)  # Lets the JIT compiler finish.
        before = cpu_seconds()
        lightkeeper.consistently(lambda: None, seconds=IDLE_SECONDS)
        python, server = ((now - then) / IDLE_SECONDS for now, then in zip(cpu_seconds(), before, strict=True))
        return {"python": python, "server": server}


def long_run(count):
    """The 50 tests up to the 100th against the last 50, and what the two processes hold after each."""
    import psutil

    folder = boot()

    def holdings():
        processes = [psutil.Process(), *psutil.Process().children()]
        return {
            "threads": sum(process.num_threads() for process in processes),
            "sockets": sum(len(process.net_connections("all")) for process in processes),
            "files": len(list(folder.parent.parent.rglob("*"))),
        }

    times = [timed(lambda: passing(Standard)) for _ in range(100)]
    early = holdings()
    times += [timed(lambda: passing(Standard)) for _ in range(count - 100)]
    return {
        "ratio": statistics.median(times[-50:]) / statistics.median(times[50:100]),
        "early": early,
        "late": holdings(),
    }


def _loads(session):
    def events(count):
        capture = session.events.capture("bench.Bench$Counted")
        session.server.execute_command(f"events {count}")
        return capture.captured_events()

    def entities(count):
        session.server.execute_command(f"entities {count}")
        return session.worlds.main().entities().snapshot()

    def lines(count):
        session.server.execute_command(f"lines {count}")
        return session.server.output()

    return {"bots": session.bots.join_many, "events": events, "entities": entities, "lines": lines}


def _load_cost(load, count):
    def once(cost):
        with lightkeeper.start(fresh=load == "entities") as session:
            return cost(lambda: _loads(session)[load](count))

    def peak(work):
        tracemalloc.start()
        work()
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    return min(once(timed) for _ in range(3)), once(peak)


def scaling(_):
    """Time, and the peak of Python's memory, for ten times each load."""
    figures = {}
    for load, count in {"bots": 10, "events": 1000, "entities": 500, "lines": 10_000}.items():
        large, small = _load_cost(load, count * 10), _load_cost(load, count)
        figures[load] = {"count": count, "time": large[0] / small[0], "memory": large[1] / small[1]}
    return figures


MEASURES = {
    measure.__name__: measure
    for measure in (standard, warm, offline, action, hour, busy_sprint, crowd, idle, long_run, scaling)
}

if __name__ == "__main__":
    print(json.dumps(MEASURES[sys.argv[1]](int(sys.argv[2]))))
