"""Which application and which Minestom the settings and the project's files call for. No JVM runs here."""

from unittest import mock

from lightkeeper.provision import application, minestom, prepare
from lightkeeper.provision.minestom_versions import RELEASES
from lightkeeper.values.errors import ProvisionError, SettingsError
from tests.provision.project import RUNNABLE, ProjectTest, zipped

SUPPORTED = r"only for 1\.21\.5, 1\.21\.8, 1\.21\.10, 1\.21\.11, 26\.1\.2 and 26\.2"


def compiled(java=21, constants=b""):
    return b"\xca\xfe\xba\xbe\0\0" + (java + 44).to_bytes(2) + constants


def minestom_files(version, java=21):
    constant = b"\x01\0\x0cVERSION_NAME\x01\0\x0dConstantValue\x01\0" + bytes([len(version)]) + version.encode()
    return {
        "net/minestom/server/MinecraftServer.class": compiled(java),
        "net/minestom/server/MinecraftConstants.class": compiled(java, constant + b"\x01\0"),
    }


def game_files(manifest="Main-Class: game.Main", java=21):
    main = compiled(java, b"net/minestom/server/MinecraftServer")
    return {"META-INF/MANIFEST.MF": f"Manifest-Version: 1.0\r\n{manifest}\r\n\r\n".encode(), "game/Main.class": main}


class PlanTest(ProjectTest):
    def jar(self, name, files):
        return self.write(name, zipped(files))

    def plan(self, **table):
        return minestom.plan(self.settings(**table))


class ApplicationTest(PlanTest):
    def test_sources_that_lack_a_library_are_told_where_to_name_it(self):
        self.write("src/Main.java")
        found = self.plan(application={"source": "src", "main": "Main"}).application
        for said, ending in (("package com.zaxxer does not exist", "`libraries`.*"), ("';' expected", "expected")):
            compiler = mock.Mock(key="", **{"build.side_effect": ProvisionError(said)})
            with self.subTest(said), self.assertRaisesRegex(ProvisionError, f"{ending}$"):
                found.compiled(compiler, self.downloads())

    def test_a_fat_jar_gives_its_main_class_its_minestom_and_its_java(self):
        self.jar("build/game-1.0-all.jar", game_files(java=25) | minestom_files("1.21.8"))
        self.jar("build/game-1.0-sources.jar", {"game/Main.java": ""})
        self.jar("build/original-game-1.0.jar", game_files())

        plan = self.plan(application={"path": "build/*.jar"})

        self.assertEqual((plan.application.main, plan.application.location.name), ("game.Main", "game-1.0-all.jar"))
        self.assertEqual((plan.release.minecraft, plan.java.oldest, plan.bundled), ("1.21.8", 25, True))
        self.assertEqual(list(plan.application.own_classes()), ["game/Main.class"])

    def test_a_folder_of_jars_is_a_class_path_that_begins_with_the_application(self):
        self.jar("lib/database.jar", {"META-INF/MANIFEST.MF": "Main-Class: db.Shell\n", "db/Shell.class": compiled()})
        self.jar("lib/game.jar", game_files())
        self.jar("lib/minestom.jar", minestom_files("26.2", java=25))
        self.jar("lib/serializer-plain.jar", {"text/Plain.class": compiled()})
        for path in "lib", "lib/*.jar":
            with self.subTest(path):
                plan = self.plan(application={"path": path})
                names = [entry.path.stem for entry in plan.application.class_path]
                self.assertEqual(names, ["game", "database", "minestom", "serializer-plain"])
                self.assertEqual(plan.release.minecraft, "26.2")

    def test_a_manifest_is_read_as_the_jvm_reads_it(self):
        files = game_files()
        files["META-INF/MANIFEST.MF"] = (
            b"main-class: game.\r\n Main\r\nClass-Path: gone.jar my%20lib/min\xc3\r\n \xa9stom.jar\r\n"
            b"Add-Opens: java.base/java.lang\r\n\r\nName: game/\r\nAdd-Exports: of/an.entry\r\n"
        )
        self.jar("game.jar", files)
        self.jar("my lib/minéstom.jar", minestom_files("1.21.11"))

        plan = self.plan(application={"path": "game.jar"})

        self.assertEqual((plan.application.main, plan.release.minecraft), ("game.Main", "1.21.11"))
        self.assertEqual(plan.application.manifest_options(), ["--add-opens=java.base/java.lang=ALL-UNNAMED"])

    def test_a_new_build_changes_the_key_of_its_classes_but_not_the_agents(self):
        keys = []
        for java in 21, 22:
            self.jar("game.jar", game_files(java=java) | minestom_files("1.21.8"))
            found = self.plan(application={"path": "game.jar"}).application
            keys.append((found.content_key(), found.content_key(only_server=True)))

        self.assertNotEqual(keys[0][0], keys[1][0])
        self.assertEqual(keys[0][1], keys[1][1])

    def test_an_application_is_told_from_a_plugin_and_from_another_program(self):
        for files, expected in (
            (game_files(), True),
            (game_files() | minestom_files("1.21.4"), True),
            (game_files("Created-By: Gradle") | {RUNNABLE: "game.Main"}, False),
            (game_files() | {"game/Main.class": compiled()}, False),
        ):
            with self.subTest(list(files)):
                self.assertEqual(application.is_application(self.jar("some.jar", files)), expected)

    def test_what_is_missing_or_unfit_is_named(self):
        self.jar("old/game-1.jar", game_files())
        self.jar("old/game-2.jar", game_files())
        self.jar("plain.jar", game_files("Created-By: Gradle"))
        self.jar("fat.jar", game_files() | minestom_files("1.21.11"))
        self.jar("ancient.jar", game_files() | minestom_files("1.21.4"))
        self.write("broken.jar", "<html>")
        self.write("src/Main.java")
        for table, pattern in (
            ({"path": "build/*.jar"}, "nothing matches the application's path build/.*Build it"),
            ({"path": "fat.jar", "libraries": ["lib"]}, "nothing matches the application's library lib"),
            ({"path": "old/*.jar"}, "(?s)Delete old builds.*game-1.jar.*game-2.jar"),
            ({"path": "plain.jar"}, 'no Main-Class.*main = "pkg.Main"'),
            ({"path": "fat.jar", "main": "Main"}, "no class Main.*Did you mean 'game.Main'"),
            ({"path": "fat.jar", "main": "game.Mian"}, "Did you mean 'game.Main'"),
            ({"path": "src", "main": "Main"}, "holds no class.*`source`"),
            ({"path": "broken.jar"}, "broken.jar is not a readable"),
            ({"source": "fat.jar", "main": "game.Main"}, "is not a folder.*`path`"),
            ({"source": "old", "main": "game.Main"}, "holds no .java file"),
            ({"path": "ancient.jar"}, f"ancient.jar holds Minestom for 1.21.4, but .*{SUPPORTED}"),
        ):
            with self.subTest(table), self.assertRaisesRegex((ProvisionError, SettingsError), pattern):
                self.plan(application=table)
        with self.assertRaisesRegex(SettingsError, 'version is "26.2", but .*fat.jar holds Minestom for 1.21.11'):
            self.plan(application={"path": "fat.jar"}, version="26.2")

    def test_a_missing_file_is_named_before_anything_is_downloaded(self):
        with self.assertRaisesRegex(ProvisionError, "maps, one of the application's files, does not exist"):
            prepare(self.settings(application={"path": "game.jar", "files": ["maps"]}))

    def test_a_wrong_entry_is_named(self):
        for table, pattern in (
            ({"application": "game.jar"}, 'Write { path = "game.jar" }'),
            ({"application": {}}, "exactly one of path"),
            ({"application": {"path": "a.jar", "source": "src"}}, "exactly one of path"),
            ({"application": {"source": "src"}}, "has no main"),
            ({"application": {"path": "a.jar", "main": "game/Main.java"}}, "main must be a class with its package"),
            ({"application": {"path": "a.jar", "args": "--debug"}}, "args must be a list"),
            ({"application": {"path": "a.jar", "librarys": []}}, "Did you mean 'libraries'"),
            ({"application": {"path": "a.jar", "libraries": [{"maven": "a:b:latest"}]}}, "floating version"),
            ({"application": {"path": "a.jar"}, "server": "paper"}, "runs on Minestom, but the server is paper"),
            ({"application": {"path": "a.jar"}, "instrument": False}, "Remove instrument = false"),
        ):
            with self.subTest(table), self.assertRaisesRegex(SettingsError, pattern):
                self.settings(**table)


class VersionTest(PlanTest):
    def plugin_release(self, **table):
        return self.plan(plugins=[{"path": "shop/build/shop.jar"}], **table).release.minecraft

    def setUp(self):
        super().setUp()
        self.jar("shop/build/shop.jar", {RUNNABLE: "shop.Shop"})

    def test_a_version_is_minecrafts_or_minestoms(self):
        for release in RELEASES:
            self.assertTrue(release.build.endswith(f"-{release.minecraft}"))
            self.assertEqual(self.plan(version=release.minecraft).release, release)
            self.assertEqual(self.plan(version=release.build).release, release)
        other = self.plan(version="2025.12.20c-1.21.11").release
        self.assertEqual((other.minecraft, other.build), ("1.21.11", "2025.12.20c-1.21.11"))

    def test_another_version_names_the_supported_ones(self):
        for version in "1.21.4", "26.1", "2026.05.17c-26.1.1":
            with self.subTest(version), self.assertRaisesRegex(SettingsError, f'"{version}", but .*{SUPPORTED}'):
                self.plan(version=version)

    def test_a_plugin_runs_on_the_minestom_that_its_build_file_names(self):
        build, old = "2026.04.13-1.21.11", "2025.10.05-1.21.8"
        for name, text in (
            ("shop/build.gradle.kts", f'// minestom:{old}\nimplementation("net.minestom:minestom:{build}")'),
            ("shop/build.gradle", f"compileOnly group: 'net.minestom', name: 'minestom', version: '{build}'"),
            ("gradle.properties", f"\ufeffminestom_version={build}\r\n"),
            ("gradle/libs.versions.toml", f'[versions]\nminestom = "{build}"\nminestom-pvp = "2025.12.29-1.21.8"'),
            ("pom.xml", f"<artifactId>minestom</artifactId>\n  <version>{build}</version><!-- minestom {old} -->"),
            ("pom.xml", f"<minestom.version>{build}</minestom.version>"),
        ):
            with self.subTest(text):
                file = self.write(name, text)
                self.assertEqual((self.plugin_release(), self.plugin_release(version="26.2")), ("1.21.11", "26.2"))
                file.unlink()
        self.assertEqual(self.plugin_release(), "26.1.2")

    def test_a_build_file_above_the_settings_counts_only_for_a_module(self):
        self.write("../gradle.properties", "minestomVersion=2026.08.28-26.2")
        self.assertEqual(self.plugin_release(), "26.1.2")

        self.write("build.gradle", 'implementation "net.minestom:minestom:$minestomVersion"')
        self.assertEqual(self.plugin_release(), "26.2")

        self.write(".git/HEAD")
        self.assertEqual(self.plugin_release(), "26.1.2")

    def test_a_plugin_runs_on_the_minestom_in_its_jar(self):
        self.jar("shop/build/shop.jar", {RUNNABLE: "shop.Shop"} | minestom_files("1.21.10"))

        self.assertEqual(self.plugin_release(), "1.21.10")

    def test_a_project_on_an_unsupported_minestom_or_on_two_is_refused(self):
        for text, pattern in (
            ("net.minestom:minestom:2026.05.17c-26.1.1", f"build.gradle asks for Minestom for 26.1.1.*{SUPPORTED}"),
            ("net.minestom:minestom-snapshots:1_21_4-f80c7ec1f6", f"build.gradle asks for a snapshot.*{SUPPORTED}"),
            ("minestom:2026.08.28-26.2\nminestom:2025.10.05-1.21.8", "several versions of Minestom. Set version"),
        ):
            self.write("build.gradle", text)
            with self.subTest(text), self.assertRaisesRegex(SettingsError, pattern):
                self.plugin_release()
