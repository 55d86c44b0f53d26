import os
import sys
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.server import AGENT_SOURCES
from lightkeeper.values.errors import ProvisionError
from tests.provision.bukkit import jars
from tests.provision.project import ProjectTest, bukkit_plugin, sha256, zipped

CRAFTBUKKIT = "org.bukkit.craftbukkit.Main"


class InspectTest(ProjectTest):
    def inspect(self, content):
        return layout.inspect(self.write("server.jar", content))

    def test_paperclip_lists_the_server_and_then_its_libraries(self):
        found = self.inspect(jars.paperclip())

        self.assertEqual((found.flavour, found.version, found.java), ("paper", "1.21.11", 21))
        self.assertTrue(found.is_launcher and found.needs_eula)
        self.assertEqual(
            [path.as_posix() for path in found.class_path],
            ["versions/1.21.11/paper-1.21.11.jar", f"libraries/{jars.PAPER_API}", "libraries/gson/gson-2.jar"],
        )

    def test_spigots_bundler_has_a_list_of_its_own_form(self):
        found = self.inspect(jars.bundler("26.1.2"))

        self.assertEqual((found.flavour, found.version, found.java), ("spigot", "26.1.2", 25))
        self.assertEqual(
            found.class_path, (Path("versions/spigot-26.1.2-R0.2-SNAPSHOT.jar"), Path("libraries/spigot-api.jar"))
        )

    def test_the_java_that_a_jar_states_wins(self):
        self.assertEqual(self.inspect(jars.paperclip("27.1", java=29)).java, 29)

    def test_a_plain_jar_brings_the_neighbours_that_exist(self):
        library = self.write("my lib/first.jar")

        found = self.inspect(jars.glowstone(more="Class-Path: my%20lib/fir\r\n st.jar missing.jar\r\n"))

        self.assertEqual((found.flavour, found.version, found.java), ("glowstone", "1.12.2", 17))
        self.assertFalse(found.is_launcher or found.needs_eula)
        self.assertEqual(found.class_path, (self.root / "server.jar", library))

    def test_a_plain_jar_is_paper_only_with_papers_classes(self):
        classes = {"io/papermc/paper/Any.class": ""}

        self.assertEqual(self.inspect(jars.plain(CRAFTBUKKIT, "1.21.8-R0.1", files=classes)).flavour, "paper")
        self.assertEqual(self.inspect(jars.plain(CRAFTBUKKIT, "1.21.8-R0.1")).flavour, "spigot")

    def test_each_server_gets_source_sets_that_define_the_same_classes_once(self):
        expected = [
            (jars.glowstone(), ("common", "legacy")),
            (jars.paperclip("1.21.8"), ("common", "modern", "paper", "early-spawn")),
            (jars.paperclip("1.21.10"), ("common", "modern", "paper", "async-spawn")),
            (jars.bundler("26.2"), ("common", "modern", "spigot", "early-spawn")),
        ]

        def classes(sets):
            return [file.name for name in sets for file in (AGENT_SOURCES / "bukkit" / name).glob("*.java")]

        modern = classes(expected[-1][1])
        of_one_set = {"OldNames.java", "PaperAsyncTask.java", "PatchedTickManager.java"}
        self.assertEqual(len(modern), len(set(modern)))
        for content, sets in expected:
            with self.subTest(sets):
                self.assertEqual(self.inspect(content).source_sets, sets)
                self.assertCountEqual([name for name in classes(sets) if name not in of_one_set], modern)

    def test_what_is_no_supported_server_is_refused_with_the_reason(self):
        cases = {
            "cannot be read as a server jar: File is not a zip": b"<html>",
            "cannot be read as a server jar: .*MANIFEST": zipped({"a.txt": ""}),
            "is a plugin, not a server. Move it from `jar` to `plugins`": bukkit_plugin(),
            "is not a Bukkit server": jars.plain("com.example.Main", "1.21.11"),
            "has no Bukkit API": jars.bundler(api="gson.jar"),
            "is Folia": jars.paperclip(api="dev/folia/folia-api/1/folia-api-1.jar"),
            "is Paper for Minecraft 1.21.3. Use Paper, .* from 1.21.4 on": jars.paperclip("1.21.3"),
            "is Spigot for Minecraft 1.12.2": jars.plain(CRAFTBUKKIT, "1.12.2-R0.1"),
            "is Glowstone for Minecraft 1.19": jars.glowstone("1.19-R0.1"),
            "does not say which Minecraft": jars.glowstone("unknown"),
        }
        for message, content in cases.items():
            with self.subTest(message), self.assertRaisesRegex(ProvisionError, message):
                self.inspect(content)


@unittest.skipIf(os.name == "nt", "a script stands in for java")
class UnpackTest(ProjectTest):
    def unpack(self, content, *, writes=slice(None), status=0):
        """Returns the arguments that java got."""
        found = layout.inspect(self.write("server.jar", content))
        self.folder = self.temporary / "base"
        self.folder.mkdir(exist_ok=True)
        java = self.write(
            "java",
            f"""#!{sys.executable}
import pathlib, sys
pathlib.Path("arguments").write_text("\\n".join(sys.argv[1:]))
for path in map(pathlib.Path, {[str(path) for path in found.class_path[writes]]!r}):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch()
print("Failed to download mojang.jar")
sys.exit({status})
""",
        )
        java.chmod(0o755)
        layout.unpack(found, java, self.folder, self.downloads())
        return (self.folder / "arguments").read_text().split("\n")

    def test_each_launcher_is_told_to_unpack_and_not_to_start(self):
        for content, option in (
            (jars.paperclip(), "-Dpaperclip.patchonly=true"),
            (jars.bundler(), "-DbundlerMainClass="),
        ):
            with self.subTest(option):
                arguments = self.unpack(content)
                self.assertEqual(
                    arguments, [option, f"-DbundlerRepoDir={self.folder}", "-jar", str(self.root / "server.jar")]
                )

    def test_paperclip_is_given_mojangs_jar_through_the_proxy(self):
        # Nothing listens on that port, so only a request through the proxy is answered.
        url = "http://127.0.0.1:1/server.jar"
        self.service.serve("/server.jar", b"server")
        self.enterContext(mock.patch.dict(os.environ, http_proxy=self.service.url, no_proxy="example.org"))

        self.unpack(jars.paperclip(download=f"{sha256(b'server')}\t{url}\tmojang_1.21.11.jar\n"))

        self.assertEqual((self.folder / "cache/mojang_1.21.11.jar").read_bytes(), b"server")

    def test_a_wrong_download_for_paperclip_is_refused(self):
        url = self.service.serve("/server.jar", b"damaged")
        cases = {
            "download-context in .* cannot be read": f"{sha256(b'damaged')}\t{url}",
            "not a plain file name": f"{sha256(b'damaged')}\t{url}\t../mojang.jar",
            "has the wrong checksum": f"{sha256(b'server')}\t{url}\tmojang.jar",
        }
        for message, download in cases.items():
            with self.subTest(message), self.assertRaisesRegex(ProvisionError, message):
                self.unpack(jars.paperclip(download=download))

    def test_a_failure_quotes_the_launcher(self):
        with self.assertRaisesRegex(ProvisionError, "(?s)Paperclip failed with exit status 1.*Failed to download"):
            self.unpack(jars.paperclip(), status=1)

    def test_a_listed_jar_that_is_missing_afterwards_is_named(self):
        with self.assertRaisesRegex(ProvisionError, "lists libraries/gson/gson-2.jar, but did not unpack it"):
            self.unpack(jars.paperclip(), writes=slice(2))
