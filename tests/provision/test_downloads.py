import errno
import json
import os
import subprocess
import sys
import threading
import time
import tracemalloc
import unittest
from unittest import mock

from lightkeeper.provision import web
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.remote import RemoteFile
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import ProjectTest, bukkit_plugin, contents, sha256
from tests.provision.services import Reply

CONTENT = bytes(range(256)) * 1024
FILE = RemoteFile("a.jar", f"sha256:{sha256(CONTENT)}")
PROVIDE_PLUGINS = """
import json, pathlib, sys
from lightkeeper.provision import cache, javac, lockfile, plugins, remote
from lightkeeper.settings import parse
settings = parse(json.loads(sys.argv[1]), pathlib.Path.cwd())
store = cache.Cache(settings)
lock = lockfile.LockFile(settings, store)
print("ready", flush=True)
sys.stdin.read()
compiler = javac.Compiler(None, 21, ())
print([str(jar.file) for jar in plugins.provide(remote.Downloads(settings, store), lock, compiler)])
"""


class DownloadTest(ProjectTest):
    def fetch(self, *replies, **table):
        return self.downloads(**table).fetch(FILE, [self.service.serve("/a.jar", *replies)])

    def assert_refused(self, message, *replies, **table):
        with self.assertRaisesRegex(ProvisionError, message) as caught:
            self.fetch(*replies, **table)
        self.assertEqual(self.entries("downloads"), [])
        return str(caught.exception)

    def delays(self):
        return [call.args[0] for call in self.slept.call_args_list]

    def test_a_file_is_fetched_once_through_redirects_and_names_its_client(self):
        moved = Reply(status=307, headers={"Location": self.service.serve("/storage", CONTENT)})
        self.assertEqual(self.fetch(moved, user_agent="shop (me@example.org)").read_bytes(), CONTENT)
        self.assertEqual(self.fetch(moved, offline=True).read_bytes(), CONTENT)
        self.assertEqual(self.service.paths, ["/a.jar", "/storage"])
        self.assertRegex(self.service.requests[1].headers["User-Agent"], r"^LightKeeper/\S+ shop \(me@example.org\)$")

    def test_a_wrong_checksum_leaves_nothing(self):
        message = self.assert_refused("/a.jar has the wrong checksum", b"other")
        self.assertIn(sha256(CONTENT), message)
        self.assertIn(sha256(b"other"), message)

    def test_a_cut_download_leaves_nothing(self):
        self.assert_refused("could not download .*/a.jar", Reply(CONTENT, stop_after=100_000))
        self.assertEqual(self.fetch(CONTENT).read_bytes(), CONTENT)

    def test_a_download_that_breaks_midway_is_tried_four_times(self):
        cut = Reply(CONTENT, stop_after=100_000)
        self.assertEqual(self.fetch(cut, cut, cut, CONTENT).read_bytes(), CONTENT)
        self.assertEqual(len(self.service.requests), 4)

    def test_a_stalled_download_ends_at_its_deadline(self):
        hold = threading.Event()
        self.addCleanup(hold.set)
        self.assert_refused("/a.jar.*timed out", Reply(CONTENT, stop_after=10, hold=hold), download_timeout=0.1)

    def test_a_full_disk_leaves_nothing(self):
        def fill(url, file):
            file.write_bytes(CONTENT[:10])
            raise OSError(errno.ENOSPC, "No space left on device")

        with mock.patch.object(web.Web, "save", side_effect=fill):
            self.assert_refused("No space left.*free space", CONTENT)

    def test_a_busy_service_is_retried_after_the_delay_that_it_names(self):
        busy = Reply(status=503, headers={"Retry-After": 7})
        limited = Reply(b'{"error": "ratelimit_error"}', 429, {"X-Ratelimit-Reset": 12})
        self.assertEqual(self.fetch(busy, limited, CONTENT).read_bytes(), CONTENT)
        self.assertEqual(self.delays(), [7, 12])

    def test_a_service_that_stays_down_is_reported_with_its_address(self):
        self.assert_refused(f"{self.service.url}/a.jar answered HTTP 502 'bad gateway'", Reply(b"bad gateway", 502))
        self.assertEqual(len(self.service.requests), 4)

    def test_a_very_long_delay_is_not_sat_out(self):
        self.assert_refused("/a.jar.*429.*3600 s", Reply(status=429, headers={"Retry-After": 3600}))
        self.assertEqual(self.delays(), [])

    def test_a_refusal_is_not_retried(self):
        self.assert_refused("HTTP 410.*sunset", Reply(b'{"error": "sunset"}', 410))
        self.assertEqual(len(self.service.requests), 1)

    def test_a_password_reaches_the_service_but_no_message(self):
        url = self.service.url.replace("//", "//me:secret@") + "/absent"
        with self.assertRaisesRegex(ProvisionError, "/absent") as caught:
            self.downloads().fetch(FILE, [url])
        self.assertNotIn("secret", str(caught.exception))
        self.assertIn("Authorization", self.service.requests[0].headers)

    def test_offline_makes_no_request(self):
        self.assert_refused("offline is set", CONTENT, offline=True)
        self.assertEqual(self.service.requests, [])

    def test_a_file_past_the_limit_is_refused_whether_or_not_it_says_so(self):
        self.assert_refused("limit of 1024 MiB", Reply(headers={"Content-Length": 1 << 31}))
        with mock.patch.object(web, "MAX_FILE_BYTES", 1000):
            self.assert_refused("larger than the limit", Reply(CONTENT, headers={"Content-Length": None}))

    def test_a_download_is_never_whole_in_memory(self):
        large = CONTENT * 128
        url, downloads = self.service.serve("/large", large), self.downloads()
        self.fetch(CONTENT)
        tracemalloc.start()
        self.addCleanup(tracemalloc.stop)
        downloads.fetch(RemoteFile("large.jar", f"sha256:{sha256(large)}"), [url])
        self.assertLess(tracemalloc.get_traced_memory()[1], len(large) / 4)

    def test_a_damaged_entry_is_fetched_again_and_a_merely_touched_one_is_not(self):
        file = self.fetch(CONTENT)
        os.utime(file, (1, 1))
        self.fetch(CONTENT)
        self.assertEqual(len(self.service.requests), 1)
        for damage in (
            lambda: file.write_bytes(CONTENT[::-1]),
            file.unlink,
            lambda: (file.parent / ".lightkeeper-seal.json").write_text("["),
        ):
            damage()
            self.assertEqual(self.fetch(CONTENT).read_bytes(), CONTENT)
        self.assertEqual(len(self.service.requests), 4)


class ProcessesTest(ProjectTest):
    def start(self, plugins):
        command = [sys.executable, "-c", PROVIDE_PLUGINS, json.dumps(self.table(server="paper", plugins=plugins))]
        pipe = subprocess.PIPE
        process = self.enterContext(subprocess.Popen(command, cwd=self.root, stdin=pipe, stdout=pipe, stderr=pipe))
        self.addCleanup(process.kill)
        return process

    def test_four_at_once_download_each_file_once(self):
        jar = bukkit_plugin()
        self.service.artifact("org.example:vault:1", bukkit_plugin("Vault"))
        plugins = [{"url": self.service.serve("/a.jar", jar), "sha256": sha256(jar)}, {"maven": "org.example:vault:1"}]
        processes = [self.start(plugins) for _ in range(4)]
        for process in processes:
            process.stdout.readline()
        for process in processes:
            process.stdin.close()
        results = {(process.stdout.read(), process.wait(120)) for process in processes}
        self.assertEqual([status for _, status in results], [0])
        self.assertEqual(len(self.service.paths), 3, self.service.paths)

    def test_a_kill_in_the_middle_leaves_nothing_trusted_and_no_lock(self):
        hold = threading.Event()
        self.addCleanup(hold.set)
        url = self.service.serve("/a.jar", Reply(CONTENT, stop_after=200_000, hold=hold), CONTENT)
        process = self.start([{"url": url, "sha256": sha256(CONTENT)}])
        process.stdin.close()
        self.assertTrue(self.service.stalled.wait(120))
        process.kill()
        process.wait()
        self.assertEqual([entry.suffix for entry in self.entries("downloads")], [".lightkeeper-draft"])
        self.assertIsNone(self.downloads().cached(FILE))
        self.assertEqual(self.downloads().fetch(FILE, [url]).read_bytes(), CONTENT)
        self.assertEqual(len(self.entries("downloads")), 1)


class CacheTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.cache = Cache(self.settings())

    def make(self, name, *, idle_days=0):
        folder = self.cache.entry("plugins", key_of(name), lambda draft: (draft / name).write_text(name))
        return self.age(folder, idle_days)

    def age(self, folder, days):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (time.time() - days * 86400 - 60,) * 2)
        return folder

    def test_pruning_goes_by_last_use(self):
        old, _, _ = self.make("old", idle_days=31), self.make("new", idle_days=29), self.make("used", idle_days=90)
        self.cache.find("plugins", key_of("used"))
        self.assertEqual([(each.folder, each.idle_days) for each in self.cache.prune(30, delete=False)], [(old, 31)])
        self.assertTrue(old.exists())
        self.cache.prune(30, delete=True)
        self.assertEqual({entry.name for entry in self.entries("plugins")}, {key_of("new"), key_of("used")})

    @unittest.skipIf(sys.platform == "win32", "making a link needs a privilege there")
    def test_pruning_deletes_nothing_that_is_not_ours(self):
        ours = self.make("ours")
        target = self.write("linked/.lightkeeper-seal.json", "{}").parent
        (ours.parent / key_of("link")).symlink_to(target)
        for name in ("notes", key_of("unsealed")):
            self.age(ours.parent / name, 99)
        self.assertEqual([each.folder for each in self.cache.prune(0, delete=True)], [ours])
        self.assertEqual(len(self.entries("plugins")), 3)
        self.assertEqual(len(contents(target)), 1)

    def test_pruning_takes_what_a_kill_left_but_not_what_is_being_built(self):
        def build(draft):
            self.assertEqual(Cache(self.settings()).prune(0, delete=True), [])
            self.assertTrue(draft.exists())

        entry = self.cache.entry("plugins", key_of("busy"), build)
        left = [
            self.age(self.cache_root / "lightkeeper-scratch-x", 2),
            self.age(entry.with_suffix(".lightkeeper-draft"), 0),
        ]
        self.assertEqual([each.folder for each in self.cache.prune(30, delete=True)], left)
        self.assertEqual([folder for folder in left if folder.exists()], [])

    def test_rebuild_makes_an_entry_anew_once(self):
        self.make("a")
        cache, build = Cache(self.settings(), rebuild=True), mock.Mock()
        for _ in range(2):
            folder = cache.entry("plugins", key_of("a"), build)
        self.assertEqual((build.call_count, (folder / "a").exists()), (1, False))

    def test_the_hash_of_a_large_file_follows_its_changes(self):
        for content in (b"a" * (9 << 20), b"b" * (10 << 20)):
            file = self.write("large.jar", content)
            self.assertEqual([self.cache.sha256(file) for _ in range(2)], [sha256(content)] * 2)
