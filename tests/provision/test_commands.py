import argparse
import ast
import contextlib
import io
import json
import os
import subprocess
import sys
import time
from unittest import mock

from lightkeeper.provision import folders, jdk
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.runner.commands import register_all
from lightkeeper.settings import PathPlugin, SourcePlugin, load
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import RUNNABLE, ProjectTest, bukkit_plugin, contents, sha256, zipped

MINESTOM_PLUGIN = zipped({RUNNABLE: "a.B", "a/B.class": ""})


class CommandTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.enterContext(contextlib.chdir(self.root))
        self.enterContext(mock.patch.dict(os.environ))
        for name in list(os.environ):
            if name.startswith("LIGHTKEEPER_") and name != "LIGHTKEEPER_CACHE_DIRECTORY":
                del os.environ[name]

    def use_own_cache(self):
        os.environ["LIGHTKEEPER_CACHE_DIRECTORY"] = str(self.cache_root)

    def command(self, *arguments, status=0):
        parser = argparse.ArgumentParser()
        register_all(parser.add_subparsers())
        args = parser.parse_args(arguments)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            self.assertEqual(args.run(args), status, output.getvalue())
        return output.getvalue()


class InitTest(CommandTest):
    def test_a_bukkit_jar_gets_paper_a_glob_and_a_test_but_no_consent(self):
        self.write("target/my-shop-1.2-SNAPSHOT.jar", bukkit_plugin("'My \"Shop\"'"))
        self.write("target/original-my-shop-1.2-SNAPSHOT.jar", bukkit_plugin())
        self.write("target/library.jar", zipped({}))
        self.assertIn("set accept_eula = true", self.command("init"))
        settings = load()
        self.assertEqual((settings.server, settings.accept_eula), ("paper", False))
        self.assertEqual(settings.plugins, (PathPlugin("target/my-shop-*.jar"),))
        test = ast.parse((self.root / "tests/test_plugin.py").read_text())
        self.assertIn('My_"Shop"', [node.value for node in ast.walk(test) if isinstance(node, ast.Constant)])
        self.assertTrue((self.root / "tests/__init__.py").exists())

    def test_a_shaded_jar_is_preferred(self):
        self.write("plugin/build/libs/shop-1.0-all.jar", MINESTOM_PLUGIN)
        self.write("plugin/build/libs/shop-1.0.jar", MINESTOM_PLUGIN)
        self.command("init")
        self.assertEqual(
            (load().server, load().plugins), ("minestom", (PathPlugin("plugin/build/libs/shop-*-all.jar"),))
        )

    def test_a_named_jar_whose_glob_would_be_ambiguous_is_listed_exactly(self):
        for version in "12":
            self.write(f"jars/shop-{version}.jar", zipped({"paper-plugin.yml": "- not a mapping"}))
        for jar, message in (("absent.jar", "not a file"), (self.write("x.jar", zipped({})).name, "not a plugin")):
            with self.assertRaisesRegex(ProvisionError, message):
                self.command("init", "--plugin", jar)
        self.command("init", "--plugin", "jars/shop-1.jar", "--accept-eula")
        self.assertEqual((load().accept_eula, load().plugins), (True, (PathPlugin("jars/shop-1.jar"),)))

    def test_a_project_that_is_not_built_yet(self):
        self.write("src/main/resources/plugin.yml")
        self.command("init")
        self.assertEqual(load().plugins, (SourcePlugin(self.root),))
        (self.root / "lightkeeper.toml").unlink()
        self.write("build.gradle.kts")
        self.assertIn("Build the plugin", self.command("init"))
        self.assertEqual(load().plugins, (PathPlugin("build/libs/*.jar"),))

    def test_an_empty_folder_gets_the_default_server(self):
        self.assertIn("Found no plugin", self.command("init"))
        self.assertEqual((load().server, load().plugins), ("minestom", ()))

    def test_the_first_test_passes_on_a_real_server(self):
        self.write("src/main/java/Shop.java", "public class Shop implements Runnable { public void run() {} }")
        self.write(f"src/main/resources/{RUNNABLE}", "Shop")
        self.command("init")
        os.environ["LIGHTKEEPER_AOT_CACHE"] = "false"
        result = subprocess.run([sys.executable, "-m", "unittest"], capture_output=True, text=True, check=False)
        self.assertRegex(result.stderr, r"Ran 2 tests.*\n\nOK\n")
        self.assertEqual(folders.existing(load()), [])

    def test_nothing_is_overwritten_or_shadowed(self):
        self.write("pyproject.toml", "[tool.lightkeeper]\nseed = 1")
        self.write("tests/test_plugin.py", "mine")
        before = contents(self.root)
        self.assertIn("Kept pyproject.toml\nKept tests/test_plugin.py", self.command("init"))
        self.assertEqual(contents(self.root), before)


class PrepareTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("shop.jar", MINESTOM_PLUGIN)
        self.write("lightkeeper.toml", 'aot_cache = false\nplugins = [{ path = "shop.jar" }]')
        self.manifest = self.root / ".lightkeeper/manifest.json"

    def test_the_manifest_says_what_was_prepared(self):
        self.assertIn("Plugins:  shop.jar", self.command("prepare"))
        manifest = json.loads(self.manifest.read_text())
        self.assertEqual(manifest["server"], {"kind": "minestom", "version": "26.1.2", "build": "2026.07.01-26.1.2"})
        plugin = {"name": "shop.jar", "file": str(self.root / "shop.jar"), "sha256": sha256(MINESTOM_PLUGIN)}
        self.assertEqual(manifest["plugins"], [plugin])
        self.assertEqual((self.root / ".lightkeeper/.gitignore").read_text(), "*\n")
        self.assertNotRegex(self.command("doctor"), "(?m)^(pending|problem)")

    def test_a_skipped_or_failed_run_leaves_no_stale_manifest(self):
        self.command("prepare")
        with mock.patch.dict(os.environ, LIGHTKEEPER_SKIP="1"):
            self.assertIn("skip is set", self.command("prepare"))
        self.assertFalse(self.manifest.exists())
        self.command("prepare")
        (self.root / "shop.jar").unlink()
        with self.assertRaises(ProvisionError):
            self.command("prepare")
        self.assertFalse(self.manifest.exists())

    def test_another_file_in_the_manifests_place_is_left_alone(self):
        self.write(".lightkeeper/manifest.json", '{"mine": 1}')
        with self.assertRaisesRegex(ProvisionError, "left alone"):
            self.command("prepare")
        self.assertIn("Nothing to delete", self.command("cleanup"))
        self.assertEqual(self.manifest.read_text(), '{"mine": 1}')

    def test_cleanup_deletes_only_our_folders_of_runs_that_have_ended(self):
        self.command("prepare")
        running, ended = folders.create(load()), folders.create(load())
        os.utime(ended / ".lightkeeper-server", (1, 1))
        foreign = self.write(".lightkeeper/servers/minestom-mine/world").parent
        with mock.patch.dict(os.environ, LIGHTKEEPER_SKIP="1"):
            self.command("cleanup")
        self.assertTrue(ended.exists())
        self.assertIn("still running", self.command("cleanup"))
        self.assertEqual((set(running.parent.iterdir()), self.manifest.exists()), ({running, foreign}, False))


class DoctorTest(CommandTest):
    def findings(self, text, *, status):
        self.use_own_cache()
        self.write("lightkeeper.toml", text)
        before = {path: path.stat().st_mtime_ns for path in self.temporary.rglob("*")}
        report = json.loads(self.command("doctor", "--json", status=status))
        self.assertEqual({path: path.stat().st_mtime_ns for path in self.temporary.rglob("*")}, before)
        self.assertEqual(report["ok"], status == 0)
        return "\n".join("{check} {status} {detail}".format(**check) for check in report["checks"])

    def test_what_a_run_would_fetch_is_a_problem_only_offline(self):
        jar = bukkit_plugin()
        url = self.service.serve("/a.jar", jar)
        text = f"""plugins = [
          {{ url = "{url}", sha256 = "{sha256(jar)}" }}, {{ maven = "a:b:1" }}, {{ modrinth = "c", version = "1" }},
        ]"""
        with mock.patch.object(jdk, "_candidates", list):
            found = self.findings(text, status=0)
            self.assertRegex(found, "server pending Minestom.*\njava pending JDK 25.*(\nplugin pending .*){3}")
            self.assertIn("server problem", self.findings(f"offline = true\n{text}", status=1))
            self.assertRegex(self.findings("download_jdk = false", status=1), "java problem.*Install one")
        self.assertEqual(self.service.requests, [])

    def test_every_problem_is_listed_with_its_fix(self):
        self.write("lightkeeper.lock", "{")
        self.write("file")
        self.write("good/level.dat")
        os.environ["PATH"] = ""
        text = """
            server = "spigot"
            overlay = "good"
            work_directory = "file/servers"
            plugins = [{ path = "shop.jar" }]
            worlds = [{ name = "a", path = "absent" }, { name = "b", path = "good" }]
        """
        found = self.findings(text, status=1)
        for line in (
            "lock problem.*Restore it",
            "server problem.*accept_eula",
            "git problem.*Install git",
            "plugin problem.*Build the plugin",
            "world problem.*Correct its path.\nworld ok b",
            "overlay ok",
            "work problem.*set work_directory",
        ):
            self.assertRegex(found, line)

    def test_wrong_settings_are_a_finding_and_the_fake_needs_nothing(self):
        self.assertRegex(self.findings("sever = 1", status=1), "^settings problem.*Did you mean 'server'")
        self.assertIn("nothing more is needed", self.findings('server = "fake"', status=0))


class PruneTest(CommandTest):
    def test_it_is_a_dry_run_unless_confirmed(self):
        self.use_own_cache()
        entry = Cache(load()).entry("plugins", key_of("a"), lambda draft: (draft / "a").write_bytes(bytes(2_000_000)))
        os.utime(entry, (time.time() - 10.5 * 86400,) * 2)
        self.assertIn("Nothing", self.command("cache", "prune", "--yes"))
        self.assertRegex(self.command("cache", "prune", "--days", "10"), "2.0 MB  unused for  10 days.*\n.*dry run")
        self.assertTrue(entry.exists())
        self.assertIn("Deleted 2.0 MB", self.command("cache", "prune", "--days", "10", "--yes"))
        self.assertFalse(entry.exists())

    def test_negative_days_are_a_usage_error(self):
        with self.assertRaises(SystemExit):
            self.command("cache", "prune", "--days=-1")
        self.assertIn("not a whole number", self.stderr.getvalue())
