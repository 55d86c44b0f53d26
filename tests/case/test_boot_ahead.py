"""When the next fresh server boots ahead, and when it is discarded. integration/fresh_servers has real ones."""

import os
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

from lightkeeper import LightkeeperTestCase, ProvisionError, fresh_server
from lightkeeper.lifecycle.capacity import has_room
from lightkeeper.lifecycle.run import current_run
from lightkeeper.values.suspicion import warn
from tests.case.scripted import OnScriptedBackend, ScriptedBackend


class RecordingBackend(ScriptedBackend):
    """It notes each call, with the names of the overlays. `prepare` is called before the first launch."""

    def __init__(self, folder, calls, prepare):
        super().__init__(folder)
        self.calls = calls
        self.prepare = prepare

    def note(self, call, overlays):
        self.calls.append(" ".join([call, *(overlay.name for overlay in overlays)]))
        self.prepare()
        self.prepare = lambda: None

    def open(self, overlays=()):
        self.note("open", overlays)
        return super().open(overlays)

    def boot_ahead(self, overlays):
        self.note("ahead", overlays)

    def discard_waiting(self):
        self.calls.append("discard")


def case(*marks):
    """A class with one test for each decorator, in this order. None stands for a test on the shared server."""

    class Case(LightkeeperTestCase):
        pass

    for number, mark in enumerate(marks):

        def test(self):
            self.server.execute_command("say hello")

        setattr(Case, f"test_{number}", mark(test) if mark else test)
    return Case


def without_server(test):
    return fresh_server(lambda self: None)


class BootAheadTest(OnScriptedBackend):
    def setUp(self):
        super().setUp()
        self.configure("strict = true")
        self.calls = []
        self.prepare_changed = lambda: None
        self.has_room = self.enterContext(mock.patch("lightkeeper.lifecycle.ahead.has_room", return_value=True))
        (self.folder / "hard").mkdir()

    def _make_backend(self, settings):
        return RecordingBackend(self.folder, self.calls, self.prepare_changed if settings.config else lambda: None)

    def test_it_is_the_next_fresh_test_of_the_whole_suite_and_none_follows_the_last(self):
        self.passes(case(None, None), case(fresh_server(overlay="hard"), fresh_server), case(None))
        self.assertEqual(self.calls, ["open", "ahead hard", "open hard", "ahead", "open"])

    def test_a_skipped_test_gets_none(self):
        self.passes(case(None, lambda test: unittest.skip("later")(fresh_server(test))))
        self.assertEqual(self.calls, ["open"])

    def test_one_that_its_test_did_not_use_serves_the_next_or_is_discarded(self):
        self.passes(case(None, without_server, None, fresh_server, without_server, None))
        self.assertEqual(self.calls, ["open", "ahead", "open", "ahead", "discard"])

    def test_each_end_of_a_run_discards_it(self):
        for end in ("conclude", "begin_again", "close"):
            with self.subTest(end):
                self.passes(case(fresh_server, without_server))
                self.assertEqual(self.calls[-1], "ahead")
                getattr(current_run(), end)()
                self.assertEqual(self.calls[-2:], ["ahead", "discard"])

    def test_it_is_off_without_strict_by_the_setting_and_where_it_could_not_work(self):
        for setting in (
            "strict = false",
            "strict = true\nboot_ahead = false",
            "strict = true\ndebug = true",
            "strict = true\ninstrument = false",
            'strict = true\njvm_args = ["-Dcom.sun.management.jmxremote.port=9010"]',
            'strict = true\njvm_args = ["-agentlib:jdwp=server=y"]',
        ):
            with self.subTest(setting):
                current_run().close()
                self.calls.clear()
                self.configure(setting)
                self.passes(case(fresh_server, fresh_server))
                self.assertEqual(self.calls, ["open", "open"])

    def test_it_is_off_without_room_and_for_added_plugins(self):
        self.passes(case(fresh_server, fresh_server(add_plugins=["other.jar"])))
        self.has_room.return_value = False
        self.passes(case(fresh_server, fresh_server))
        self.assertEqual(self.calls, ["open"] * 4)

    def test_an_overlay_may_be_made_by_its_own_test(self):
        def making_it(test):
            return fresh_server(overlay="late")(lambda case: (self.folder / "late").mkdir() or test(case))

        self.passes(case(None, making_it))
        self.assertEqual(self.calls[-1], "open late")

    def test_an_error_or_a_warning_fails_only_the_test_that_the_server_is_for(self):
        def refuse():
            raise ProvisionError("the disk is full")

        for self.prepare_changed, text in ((refuse, "the disk is full"), (lambda: warn("an old jar"), "an old jar")):
            with self.subTest(text):
                current_run().close()
                self.calls.clear()
                result = self.run_cases(case(None, fresh_server(config={"a.yml": {"b": 1}}), None))
                ((test, trace),) = result.errors + result.failures
                self.assertEqual(test._testMethodName, "test_1")
                self.assertIn(text, trace)
                self.assertEqual(self.calls, ["open", "ahead", "discard", "open"])


class CapacityTest(unittest.TestCase):
    def has_room(self, files=None, cores=2, free_mb=4096, workers=""):
        with (
            tempfile.TemporaryDirectory() as system,
            mock.patch("os.sched_getaffinity", return_value=range(cores), create=True),
            mock.patch("psutil.virtual_memory", return_value=SimpleNamespace(available=free_mb << 20)),
            mock.patch.dict(os.environ, PYTEST_XDIST_WORKER_COUNT=workers),
        ):
            for name, text in (files or {}).items():
                file = Path(system, "proc/self/cgroup" if name == "self" else f"sys/fs/cgroup/{name}")
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text(f"{text}\n")
            return has_room(2048, Path(system))

    def test_each_worker_needs_two_cores_and_a_heap(self):
        self.assertTrue(self.has_room())
        self.assertTrue(self.has_room(cores=4, workers="2"))
        self.assertFalse(self.has_room(cores=1))
        self.assertFalse(self.has_room(free_mb=2047))
        self.assertFalse(self.has_room(cores=3, workers="2"))
        self.assertFalse(self.has_room(cores=4, free_mb=4095, workers="2"))

    def test_the_limits_of_a_cgroup_and_of_those_above_it_count(self):
        gigabyte = 1 << 30
        second = {"self": "0::/jobs/7", "jobs/7/cpu.max": "max 100000", "jobs/7/memory.max": "max"}
        second |= {"jobs/cpu.max": "200000 100000", "memory.max": 3 * gigabyte, "memory.current": 2 * gigabyte}
        second |= {"memory.stat": f"anon 1\ninactive_file {gigabyte}"}
        first = {"self": "4:memory:/docker/7\n2:cpu,cpuacct:/docker/7", "cpu/cpu.cfs_quota_us": -1}
        first |= {"cpu/cpu.cfs_period_us": 100000, "memory/memory.limit_in_bytes": 3 * gigabyte}
        first |= {"memory/memory.usage_in_bytes": gigabyte, "memory/memory.stat": "total_inactive_file 0"}
        for files, limits in (
            (second, {"jobs/cpu.max": "150000 100000", "memory.stat": "inactive_file 0"}),
            (first, {"cpu/cpu.cfs_quota_us": 100000, "memory/memory.usage_in_bytes": 2 * gigabyte}),
        ):
            self.assertTrue(self.has_room(files))
            for name, limit in limits.items():
                with self.subTest(name):
                    self.assertFalse(self.has_room(files | {name: limit}))
