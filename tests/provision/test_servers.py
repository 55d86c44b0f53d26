"""Paper and Spigot from loopback services, through `prepare`. A script stands in for the JDK, and records its runs."""

import json
import os
import sys
import unittest
import zipfile
from unittest import mock

from lightkeeper.provision import diagnosis, prepare
from lightkeeper.provision.bukkit_server import NEWEST_VERSION
from lightkeeper.values.errors import InvalidArgumentError, ProvisionError, SettingsError
from lightkeeper.wire.versions import known_versions
from tests.provision.project import ProjectTest, bukkit_plugin, contents, sha256, zipped

JAVA = """\
import json, os, pathlib, shutil, sys
arguments = sys.argv[1:]
with open(os.environ["RUNS"], "a") as runs:
    print(json.dumps([pathlib.Path(sys.argv[0]).name, *arguments]), file=runs)
if "--rev" in arguments:
    pathlib.Path(os.environ["RUNS"]).with_name("options").write_text(os.environ.get("JAVA_TOOL_OPTIONS", ""))
    folder, name = (arguments[arguments.index(option) + 1] for option in ("--output-dir", "--final-name"))
    # In these tests BuildTools.jar holds what it builds.
    built = pathlib.Path(arguments[arguments.index("-jar") + 1]).read_bytes()
    if built == b"broken":
        sys.exit("could not clone")
    if built:
        pathlib.Path(folder, name).write_bytes(built)
elif "-jar" in arguments:
    shutil.unpack_archive(arguments[-1], "unpacked", "zip")
    for name in ("versions", "libraries"):
        shutil.move(f"unpacked/META-INF/{name}", name)
"""


def launcher(flavour, note=""):
    separator = "\tid\t" if flavour == "paper" else " *"
    files = {"META-INF/download-context": ""} if flavour == "paper" else {}
    for kind, name in (("versions", f"{flavour}-{NEWEST_VERSION}.jar"), ("libraries", f"{flavour}-api.jar")):
        files |= {f"META-INF/{kind}.list": f"{sha256(b'')}{separator}{name}\n", f"META-INF/{kind}/{name}": note}
    return zipped(files)


@unittest.skipIf(sys.platform == "win32", "a script cannot stand in for java.exe")
class ServerTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("jdk/release", 'JAVA_VERSION="25.0.1"')
        for program in ("java", "javac"):
            self.write(f"jdk/bin/{program}", f"#!{os.path.realpath(sys.executable)} -IS\n{JAVA}").chmod(0o755)
        # The loopback services have no ASM, and the script that stands in for javac needs none.
        self.enterContext(mock.patch("lightkeeper.provision.instrument.maven")).fetch.return_value = []
        self.log = self.write("runs")
        self.write("bin/git").chmod(0o755)
        self.enterContext(mock.patch.dict(os.environ, RUNS=str(self.log), PATH=str(self.root / "bin")))

    def table(self, **table):
        return super().table(**{"server": self.server, "accept_eula": True, "java_home": "jdk"} | table)

    def prepare(self, *, update=False, rebuild=False, **table):
        return prepare(self.settings(**table), update=update, rebuild=rebuild)

    def runs(self):
        return [json.loads(line) for line in self.log.read_text().splitlines()]

    def doctor(self, **table):
        with mock.patch.object(diagnosis, "read", return_value=(self.settings(**table), [])):
            return {finding.check: finding.status for finding in diagnosis.diagnose()}

    def assert_a_second_run_is_idle(self):
        before = len(self.service.requests), self.runs()
        self.prepare()
        self.assertEqual((len(self.service.requests), self.runs()), before)
        self.assertEqual(set(self.doctor(offline=True).values()), {"ok"})


class PaperTest(ServerTest):
    server = "paper"

    def publish(self, **channels):
        builds = {number: (channel, launcher("paper", str(number))) for channel, number in channels.items()}
        self.service.paper(NEWEST_VERSION, builds, java=21)

    def test_the_newest_stable_build_is_unpacked_and_given_the_agent_and_the_plugins(self):
        self.publish(STABLE=9, RECOMMENDED=10, BETA=11)
        self.write("shop.jar", bukkit_plugin())
        self.assertEqual((self.doctor()["server"], self.doctor()["java"]), ("pending", "pending"))

        runtime = self.prepare(plugins=[{"path": "shop.jar"}], user_agent="shop (me@example.org)")

        self.assertEqual((runtime.family, runtime.version, runtime.server.build), ("bukkit", NEWEST_VERSION, "10"))
        self.assertEqual([jar.read_text() for jar in runtime.server.compiler.class_path], ["10", "10"])
        self.assertTrue(all("me@example.org" in request.headers["User-Agent"] for request in self.service.requests))
        folder = runtime.new_folder()
        self.assertEqual({jar.name for jar in (folder / "plugins").iterdir()}, {"shop.jar", "lightkeeper-agent.jar"})
        self.assertIn("-jar", runtime.command(folder, 25001))
        self.assertIn("server-port=25001", (folder / "server.properties").read_text())
        self.assert_a_second_run_is_idle()

    def test_a_new_folder_starts_with_what_earlier_ones_remapped_and_downloaded(self):
        self.publish(STABLE=9)
        runtime = self.prepare()
        kept = ["plugins/.paper-remapped/remap-classpath/AB.jar", "libraries/org/h2/2/h2-2.jar"]
        dropped = ["plugins/.paper-remapped/shop.jar", "libraries/org/h2/3/h2-3.jar.lastUpdated"]

        for names in zip(kept, dropped, strict=True):
            folder = runtime.new_folder()
            for name in names:
                self.write(folder / name, name)
            runtime.remove_folder(folder)

        files = contents(self.prepare().new_folder())
        self.assertEqual({name: files[name].decode() for name in kept + dropped if name in files}, {k: k for k in kept})
        self.publish(STABLE=10)
        self.assertFalse(contents(self.prepare(update=True).new_folder()).keys() & set(kept))

    def test_a_source_plugin_is_marked_as_using_mojangs_names_unless_it_says_otherwise(self):
        self.publish(STABLE=9)
        for name in ("plain", "titled", "mapped"):
            self.write(f"{name}/plugin.yml", f"name: {name}")
            self.write(f"{name}/Main.java")
        self.write("titled/META-INF/MANIFEST.MF", "\ufeffManifest-Version: 1.0\r\nImplementation-Title: Shop\r\n")
        self.write("mapped/META-INF/MANIFEST.MF", "paperweight-mappings-namespace: spigot\n")

        runtime = self.prepare(plugins=[{"source": name} for name in ("plain", "titled", "mapped")])

        plain, titled, mapped = (
            set(zipfile.Path(jar, "META-INF/MANIFEST.MF").read_text(encoding="utf-8").splitlines())
            for jar in runtime.plugin_jars
        )
        self.assertEqual(plain, {"Manifest-Version: 1.0", "paperweight-mappings-namespace: mojang"})
        self.assertEqual(titled, plain | {"Implementation-Title: Shop"})
        self.assertEqual(mapped, {"Manifest-Version: 1.0", "paperweight-mappings-namespace: spigot"})

    def test_a_template_is_put_where_this_version_reads_it(self):
        self.publish(STABLE=9)
        self.write("arena/region/r.0.0.mca", "chunks")
        self.write("overlay/server.properties", "level-name=hub")
        runtime = self.prepare(worlds=[{"name": "arena", "path": "arena"}], overlay="overlay")
        folder = runtime.new_folder()

        self.assertEqual(runtime.install_world(folder, "arena", "copy"), folder / "hub/dimensions/minecraft/copy")
        with self.assertRaisesRegex(InvalidArgumentError, "minecraft:overworld"):
            runtime.install_world(folder, "arena", "overworld")

        self.assertEqual(
            {name for name in contents(folder) if name.endswith(".mca")},
            {f"hub/dimensions/minecraft/{name}/region/r.0.0.mca" for name in ("arena", "copy")},
        )

    def test_the_pin_holds_on_another_machine_until_it_is_updated(self):
        self.publish(STABLE=9)
        self.prepare()
        self.assertIn("asks its users for a contact", self.stderr.getvalue())
        self.publish(STABLE=12)
        self.service.requests.clear()
        self.assertEqual(self.prepare(cache_directory="elsewhere").server.build, "9")
        self.assertEqual([path.rpartition("/")[2] for path in self.service.paths], [f"paper-{NEWEST_VERSION}-9.jar"])
        self.assertEqual(self.prepare(update=True).server.build, "12")
        self.assertEqual(self.prepare().server.build, "12")

    def test_an_unstable_build_is_used_only_when_it_is_named(self):
        self.publish(ALPHA=3)
        with self.assertRaisesRegex(ProvisionError, r"no stable build. Set build.*3 \(ALPHA\)"):
            self.prepare()
        with self.assertRaisesRegex(ProvisionError, "no build 4"):
            self.prepare(build=4)
        self.assertEqual(self.prepare(build=3).server.build, "3")

    def test_bots_can_join_the_default_version(self):
        self.assertIn(NEWEST_VERSION, known_versions())

    def test_an_unknown_version_lists_the_released_ones(self):
        self.publish(STABLE=1)
        with self.assertRaisesRegex(ProvisionError, f"no version 1.21.99. Set version to one of: {NEWEST_VERSION}.$"):
            self.prepare(version="1.21.99")

    def test_a_version_that_the_agent_cannot_run_on_is_refused_before_any_request(self):
        with self.assertRaisesRegex(SettingsError, "1.20.4.*1.21.4 or newer"):
            self.prepare(version="1.20.4")
        self.assertEqual(self.service.requests, [])

    def test_a_failed_start_downloads_nothing_again(self):
        self.publish(STABLE=1)
        self.write("jdk/bin/java", "#!/bin/sh\necho no route to Mojang; exit 1")
        for _ in range(2):
            with self.assertRaisesRegex(ProvisionError, "no route to Mojang"):
                self.prepare()
        self.assertEqual((len(self.service.requests), self.entries("servers")), (3, []))

    def test_a_run_that_adds_to_the_cache_prunes_it(self):
        self.publish(STABLE=1, BETA=2, ALPHA=3)
        old = self.prepare().server.agent.jar.parent
        os.utime(old, (1, 1))
        self.prepare(build=2, prune_cache=False)
        self.assertTrue(old.exists())
        self.prepare(build=3)
        self.assertFalse(old.exists())


class LocalJarTest(ServerTest):
    server = "jar"

    def test_it_needs_consent_but_no_service_and_is_unpacked_again_when_it_changes(self):
        for note in ("old", "new"):
            self.write("server.jar", launcher("paper", note))
            self.assertEqual(self.prepare(jar="server.jar").server.compiler.class_path[0].read_text(), note)
        self.assertEqual((self.service.requests, (self.root / "lightkeeper.lock").exists()), ([], False))
        self.assertEqual(set(self.doctor(jar="server.jar").values()), {"ok"})
        with self.assertRaisesRegex(SettingsError, "EULA"):
            self.prepare(jar="server.jar", accept_eula=False)


class SpigotTest(ServerTest):
    server = "spigot"

    def publish(self, build_tools, number=190, **fields):
        refs = {name: sha256(name.encode())[:40] for name in ("BuildData", "Bukkit", "CraftBukkit", "Spigot")}
        about = {"name": "4598", "refs": refs, "toolsVersion": 181, "javaVersions": [65, 69]}
        self.service.serve(f"/versions/{NEWEST_VERSION}.json", about | fields)
        self.service.serve("/jenkins/job/BuildTools/lastSuccessfulBuild/api/json", {"number": number})
        self.service.serve(f"/jenkins/job/BuildTools/{number}/artifact/target/BuildTools.jar", build_tools)

    def builds(self):
        return [run[run.index("--rev") + 1] for run in self.runs() if "--rev" in run]

    def test_it_is_built_once_for_its_commits(self):
        self.publish(launcher("spigot"))
        self.assertEqual(self.prepare().server.build, "4598")
        self.assert_a_second_run_is_idle()
        self.publish(launcher("spigot"), number=191)
        self.prepare(update=True)
        self.assertEqual(self.builds(), ["4598"])
        self.prepare(rebuild=True)
        self.assertEqual(self.builds(), ["4598", "4598"])

    def test_the_build_is_told_of_the_proxy(self):
        self.publish(launcher("spigot"))
        environment = {"https_proxy": "127.0.0.2:3128", "http_proxy": "", "no_proxy": "127.0.0.1, .corp.example"}

        with mock.patch.dict(os.environ, environment, JAVA_TOOL_OPTIONS="-Dmine=1"):
            self.prepare()

        self.assertEqual(
            (self.root / "options").read_text().split(),
            [
                "-Dhttps.proxyHost=127.0.0.2",
                "-Dhttps.proxyPort=3128",
                "-Dhttp.nonProxyHosts=127.0.0.1|*.127.0.0.1|corp.example|*.corp.example",
                "-Daether.connector.http.useSystemProperties=true",
                "-Dmine=1",
            ],
        )

    def test_a_failed_build_is_reported_and_not_cached(self):
        for number, (build_tools, message) in enumerate(((b"broken", "could not clone"), (b"", "wrote no server jar"))):
            self.publish(build_tools, number)
            with self.assertRaisesRegex(ProvisionError, message):
                self.prepare()
        self.assertEqual(self.entries("spigot"), [])

    def test_a_temporary_folder_that_build_tools_refuses_is_named_before_it_is_downloaded(self):
        self.publish(launcher("spigot"))
        with mock.patch("tempfile.tempdir", str(self.write("O'Brien (2)/file").parent)):
            with self.assertRaisesRegex(
                ProvisionError, r"O'Brien \(2\), because that path has ' and \( and \).*TMPDIR"
            ):
                self.prepare()
            self.assertEqual(self.doctor()["build"], "problem")
        self.assertEqual(len(self.service.requests), 1)

    def test_what_the_build_needs_is_checked_before_it_starts(self):
        with self.assertRaisesRegex(ProvisionError, "Spigot has no version"):
            self.prepare()
        self.publish(b"", name="--dev")
        with self.assertRaisesRegex(ProvisionError, "not a build"):
            self.prepare()
        self.publish(b"", javaVersions=[61, 64])
        with self.assertRaisesRegex(ProvisionError, "is JDK 25, but the server needs JDK 17 to 20"):
            self.prepare()
        self.publish(b"")
        (self.root / "bin/git").unlink()
        with self.assertRaisesRegex(ProvisionError, "Install git"):
            self.prepare(update=True)
        self.assertEqual(self.runs(), [])
