import errno
import json
import os
import stat
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path
from unittest import mock

from lightkeeper.provision import Runtime, archives, files, folders, prepare, worlds
from lightkeeper.provision.aot import AotCache
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.javac import Sources
from lightkeeper.provision.jdk import Jdk
from lightkeeper.provision.server import PreparedServer
from lightkeeper.settings import WorldEntry, parse
from lightkeeper.values.errors import InvalidArgumentError, ProvisionError, SettingsError
from tests.provision.project import RUNNABLE, ProjectTest, contents, zipped

WORLD = {"level.dat": b"level", "region/r.0.0.mca": b"blocks"}
WARM_RUN = """
import json, os, pathlib, sys
events = set()
sys.addaudithook(lambda event, _: event.startswith(("socket.", "subprocess.", "os.fork")) and events.add(event))
from lightkeeper import provision, settings
provision.prepare(settings.parse(json.loads(sys.argv[1]), pathlib.Path.cwd(), environment=os.environ))
print(sorted(events | {"requests", "jgo", "filelock", "yaml", "tqdm"} & set(sys.modules)))
"""


class DefaultServerTest(ProjectTest):
    """These use the usual cache, so that Minestom is not downloaded again."""

    project_name = "my café"

    def prepare(self, **table):
        shared = {name: value for name, value in os.environ.items() if name == "LIGHTKEEPER_CACHE_DIRECTORY"}
        return prepare(parse({"aot_cache": False} | table, self.root, environment=shared))

    def test_the_agent_compiles_without_a_warning(self):
        runtime = self.prepare()
        self.assertEqual((runtime.kind, runtime.family, runtime.version), ("minestom", "minestom", "26.1.2"))
        self.assertEqual(runtime.agent_warnings, "")
        with zipfile.ZipFile(runtime.server.agent.jar) as jar:
            self.assertIn("lightkeeper/agent/minestom/Host.class", jar.namelist())
        self.assertEqual(list(self.root.iterdir()), [])

    def test_the_projects_own_plugins_compile_without_a_warning(self):
        root = Path(__file__).parents[2]
        folders = "conformance/fixtures/minestom docs/examples/shop/plugin"
        folders += " tests/benchmarks/plugin tests/live/faulty/plugin"
        sources = Sources.read(root / folder for folder in folders.split())
        self.assertEqual(self.prepare().server.compiler.build(sources, self.root / "all.jar", what="they"), "")

    def test_a_breakpoint_cannot_cost_a_bot_its_connection(self):
        for debug in (True, False):
            command = self.prepare(debug=debug).command(self.root, 1)
            self.assertEqual("-Dminestom.keep-alive-kick=86400000" in command, debug)

    def test_a_warm_run_spawns_nothing_connects_nowhere_and_imports_no_slow_library(self):
        self.write("shop/Shop.java", "class Shop { net.minestom.server.entity.Player player; }")
        self.write(f"shop/{RUNNABLE}", "Shop")
        table = {"plugins": [{"source": "shop"}]}
        self.prepare(**table)
        command = [sys.executable, "-c", WARM_RUN, json.dumps(table)]
        self.assertEqual(subprocess.check_output(command, cwd=self.root, text=True), "[]\n")

    def test_each_folder_is_new_and_has_the_plugins_worlds_and_overlays(self):
        jar = self.write("shop.jar", zipped({RUNNABLE: "a.B"}))
        self.write("arena.zip", zipped(WORLD))
        self.write("overlay/plugins/Shop/config.yml", "price: 1").chmod(0o444)
        self.write("overlay/arena/level.dat", "overlaid")
        self.write("dear/plugins/Shop/config.yml", "price: 9")
        runtime = self.prepare(
            plugins=[{"path": "shop.jar", "rename_to": "Shop.jar"}],
            worlds=[
                {"name": "arena", "path": "arena.zip"},
                {"name": "late", "path": "arena.zip", "load_on_startup": False},
            ],
            overlay="overlay",
        )
        plain, dear = runtime.new_folder(), runtime.new_folder([self.root / "dear"])
        expected = {
            ".lightkeeper-server": str(os.getpid()).encode(),
            "plugins/Shop.jar": jar.read_bytes(),
            "plugins/Shop/config.yml": b"price: 1",
            "arena/level.dat": b"overlaid",
            "arena/region/r.0.0.mca": b"blocks",
        }
        self.assertEqual(contents(plain), expected)
        self.assertEqual(contents(dear), expected | {"plugins/Shop/config.yml": b"price: 9"})
        self.assertTrue((plain / "plugins/Shop/config.yml").stat().st_mode & stat.S_IWUSR)
        self.assertEqual(runtime.plugin_jars, (jar,))

        runtime.remove_folder(plain)
        runtime.remove_folder(plain)
        self.assertEqual(folders.existing(runtime.settings), [dear])
        full = mock.patch("shutil.copyfile", side_effect=OSError(errno.ENOSPC, "No space left on device"))
        with full, self.assertRaisesRegex(ProvisionError, "No space left"):
            runtime.new_folder()
        self.assertEqual(list(dear.parent.iterdir()), [dear])

    def test_the_command_has_the_users_options_after_ours(self):
        runtime = self.prepare(heap_mb=512, debug=True, debug_port=6000, jvm_args=["-XX:+UseG1GC", "-Dshop=a b"])
        command = runtime.command(self.root, 25001)
        self.assertEqual(command[command.index(str(runtime.java)) + 1], "-Xmx512m")
        self.assertEqual(command[-6:-3], ["-XX:+UseG1GC", "-Dshop=a b", "-cp"])
        self.assertEqual(command[-2:], ["lightkeeper.agent.minestom.Host", "25001"])
        self.assertRegex(" ".join(command[:-6]), " -agentlib:jdwp=[^ ]*address=127.0.0.1:6000 ")
        self.assertNotIn("-XX:+UseSerialGC", command)

    def test_the_users_choice_of_compilers_replaces_ours_in_the_training_of_the_aot_cache_too(self):
        choices = ("TieredStopAtLevel=4", "CompilationMode=high-only", "-TieredCompilation", "+TieredCompilation")
        for option in (*choices, "+UseG1GC"):
            with self.subTest(option), mock.patch("lightkeeper.provision.minestom.AotCache") as aot:
                command = self.prepare(jvm_args=[f"-XX:{option}"]).command(self.root, 0)
                for options in command, aot.call_args.args[-1]:
                    self.assertEqual("-XX:TieredStopAtLevel=1" in options, option not in choices)

    @unittest.skipUnless(sys.platform == "linux", "only there does the locale decide")
    def test_java_reads_an_accent_in_its_folder_under_the_c_locale(self):
        with mock.patch("locale.getencoding", return_value="ANSI_X3.4-1968"):
            command = self.prepare().command(self.root, 0)
        command[command.index("-cp") :] = ["-XshowSettings:properties", "-version"]
        shown = subprocess.run(command, cwd=self.root, env={"LC_ALL": "C"}, capture_output=True, check=True).stderr
        self.assertIn(f"user.dir = {self.root}".encode(), shown)


class RefusalTest(ProjectTest):
    def test_mistakes_are_refused_before_any_download(self):
        self.write("linked/file")
        (self.root / "linked/loop").symlink_to(self.root / "linked")
        for table, error, message in (
            ({"server": "fake"}, SettingsError, "nothing to prepare"),
            ({"version": "1.21.4"}, SettingsError, 'only for 1.21.5, 1.21.8, .* and 26.2.*server = "paper"'),
            ({"server": "paper"}, SettingsError, "EULA.*accept_eula = true"),
            ({"server": "spigot"}, SettingsError, "EULA.*accept_eula = true"),
            ({"jar": "absent.jar"}, ProvisionError, "absent.jar"),
            ({"plugins": [{"path": "absent.jar"}]}, ProvisionError, "no file matches"),
            ({"worlds": [{"name": "a", "path": "absent"}]}, ProvisionError, "does not exist"),
            ({"overlay": "absent"}, ProvisionError, "not a folder"),
            ({"overlay": "."}, ProvisionError, "holds the work directory"),
            ({"overlay": "linked"}, ProvisionError, "a link to a folder"),
        ):
            with self.subTest(table), self.assertRaisesRegex(error, message):
                prepare(self.settings(**table))
        self.assertEqual(self.service.requests, [])


class FolderTest(ProjectTest):
    project_name = "c++ shop!"

    def test_a_path_that_servers_refuse_is_avoided(self):
        folder = folders.create(self.settings())
        self.assertTrue(folder.is_relative_to(self.cache_root))
        self.assertEqual(folders.existing(self.settings()), [folder])

    def test_only_our_own_folder_is_deleted_and_no_link_in_it_is_followed(self):
        precious = self.write("precious/file", "keep").parent
        with self.assertRaisesRegex(InvalidArgumentError, "not a work folder"):
            folders.remove(precious)
        folder = folders.create(self.settings())
        (folder / "link").symlink_to(precious)
        folders.remove(folder)
        self.assertEqual((folder.exists(), contents(precious)), (False, {"file": b"keep"}))


class WorldTest(ProjectTest):
    def install(self, path, template="arena", name="copy"):
        settings = self.settings(worlds=[{"name": "arena", "path": str(path)}])
        worlds.check(settings.worlds[0])
        self.folder = folders.create(settings)
        Runtime(settings, PreparedServer(*[None] * 5), (), None).install_world(self.folder, template, name)
        return contents(self.folder / name)

    def test_a_world_is_the_same_however_it_was_packed(self):
        litter = {"uid.dat": "", "session.lock": "", ".DS_Store": ""}
        for prefix in ("", "My World/", "./saves/w/", "w\\"):
            packed = {prefix + name: content for name, content in (WORLD | litter).items()}
            with self.subTest(prefix):
                extra = {"__MACOSX/w/level.dat": "", f"{prefix}empty/": ""}
                self.assertEqual(self.install(self.write("w.zip", zipped(packed | extra))), WORLD)
        for name, content in (WORLD | litter).items():
            self.write(f"w/{name}", content)
        self.assertEqual(self.install("w"), WORLD)

    def test_a_world_of_regions_alone(self):
        for name in ("region/r.0.0.mca", "lobby/region/r.0.0.mca"):
            self.assertEqual(self.install(self.write("w.zip", zipped({name: "x"}))), {"region/r.0.0.mca": b"x"})

    def test_a_wrong_name_is_refused(self):
        file = self.write("w.zip", zipped(WORLD))
        with self.assertRaisesRegex(InvalidArgumentError, "no world template 'arnea'. The templates are: arena"):
            self.install(file, template="arnea")
        for name in ("../out", "..", ".lightkeeper-server"):
            with self.subTest(name), self.assertRaisesRegex(InvalidArgumentError, "cannot be named"):
                self.install(file, name=name)

    def test_a_bad_archive_is_refused_without_being_unpacked(self):
        link = zipfile.ZipInfo("region")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        locked = bytearray(zipped({"level.dat": ""}))
        locked[locked.index(b"PK\x01\x02") + 8] |= 1
        huge = bytearray(zipped({"a": "", "b": ""}))
        for start in (huge.index(b"PK\x01\x02"), huge.rindex(b"PK\x01\x02")):
            huge[start + 24 : start + 28] = (3 << 30).to_bytes(4, "little")
        bad = [(zipped({name: ""}), "leads out") for name in ("../a", "w/../../a", "/a", "..\\a", "C:/a", link)]
        bad += [
            (zipped({"a/level.dat": "", "b/level.dat": ""}), "several worlds"),
            (zipped({}), "holds no files"),
            (b"Rar!", "not a readable zip"),
            (bytes(locked), "encrypted"),
            (bytes(huge), "limit is 4 GiB"),
        ]
        for content, message in bad:
            with self.subTest(message), self.assertRaisesRegex(ProvisionError, message):
                worlds.check(WorldEntry("w", self.write("w.zip", content)))

    def test_too_many_files_are_refused(self):
        file = self.write("w/w.zip", zipped({f"{number:0999}": "" for number in range(100)}))
        for module, limit, value, path in (
            (archives, "MAX_FILES", 99, file),
            (archives, "_MAX_INDEX_BYTES", 100_000, file),
            (files, "MAX_FILES", 0, file.parent),
        ):
            with mock.patch.object(module, limit, value), self.assertRaisesRegex(ProvisionError, "limit"):
                worlds.check(WorldEntry("w", path))

    def test_damage_met_while_unpacking_leaves_no_half_world(self):
        with mock.patch.object(worlds, "check"), self.assertRaisesRegex(ProvisionError, "Bad CRC"):
            self.install(self.write("w.zip", zipped(WORLD).replace(b"blocks", b"BLOCKS")))
        self.assertFalse((self.folder / "copy").exists())


class AotTest(ProjectTest):
    """A script stands in for java: it notes each training run, and writes the file that it is asked for."""

    def setUp(self):
        super().setUp()
        self.jar = self.write("server.jar")
        self.runs = self.write("runs")
        self.at_exit = self.enterContext(mock.patch("atexit.register"))

    def aot(self, then='echo made > "${1#*=}"'):
        self.write("jdk/bin/java", f"#!/bin/sh\necho run >> '{self.runs}'\n{then}\n").chmod(0o755)
        return AotCache(Cache(self.settings()), Jdk(self.root / "jdk", 25, "25"), [self.jar], ["--train"])

    def exit(self):
        self.at_exit.call_args.args[0]()

    def test_the_first_run_boots_without_it_and_leaves_it_for_the_next(self):
        self.assertEqual(self.aot().options(), [])
        self.assertEqual(self.aot().options(), [])
        self.exit()
        file = Path(self.aot().options()[0].removeprefix("-XX:AOTCache="))
        self.assertEqual((file.read_text(), self.runs.read_text()), ("made\n", "run\n"))

    def test_a_damaged_or_stale_one_is_not_used(self):
        self.aot().build()
        for spoil in (lambda: next(self.cache_root.rglob("*.aot")).write_text("x"), lambda: os.utime(self.jar, (1, 1))):
            self.assertNotEqual(self.aot().options(), [])
            spoil()
            aot = self.aot()
            self.assertEqual(aot.options(), [])
            aot.build()

    def test_a_failed_training_is_not_repeated(self):
        self.aot('echo half > "${1#*=}"; exit 1').build()
        self.assertEqual(self.aot().options(), [])
        self.aot().build()
        self.assertEqual(self.runs.read_text(), "run\n")

    def test_an_interrupted_run_does_not_wait_and_records_no_failure(self):
        self.aot("sleep 10").options()
        with mock.patch.object(sys, "last_value", KeyboardInterrupt(), create=True):
            self.exit()
        self.assertEqual(self.entries("aot"), [])
