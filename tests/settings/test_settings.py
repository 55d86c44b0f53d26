import contextlib
import dataclasses
import os
import tempfile
import tomllib
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper.settings import (
    MavenPlugin,
    ModrinthPlugin,
    PathPlugin,
    Settings,
    SourcePlugin,
    UrlPlugin,
    WorldEntry,
    load,
    parse,
)
from lightkeeper.settings.schema import KEYS
from lightkeeper.values.errors import LightkeeperWarning, SettingsError

ROOT = Path("/project").resolve()
SHA = "AB" * 32
FULL = f"""\
server = "paper"  # café
version = "1.21.11"
accept_eula = true
overlay = 'tests\\overlay'
plugins = [
  {{ path = "build/libs/shop-*.jar", rename_to = "Shop.jar" }},
  {{ source = "tests/helper" }},
  {{ maven = "org.example:vault:1.7", transitive = true }},
  {{ modrinth = "luckperms", version = "v5.5.53-bukkit" }},
  {{ url = "https://example.org/a.jar", sha256 = "{SHA}" }},
]

[[worlds]]
name = "arena"
path = "tests/arena.zip"
environment = "THE_END"
"""


def read(text, **variables):
    environment = {f"LIGHTKEEPER_{name.upper()}": value for name, value in variables.items()}
    return parse(tomllib.loads(text), ROOT, environment=environment)


class ValuesTest(unittest.TestCase):
    def test_a_full_file(self):
        settings = read(FULL)
        self.assertEqual((settings.server, settings.version, settings.sprint), ("paper", "1.21.11", "waits"))
        self.assertEqual(settings.overlay, ROOT / "tests" / "overlay")
        self.assertEqual(
            settings.plugins,
            (
                PathPlugin("build/libs/shop-*.jar", "Shop.jar"),
                SourcePlugin(ROOT / "tests/helper"),
                MavenPlugin("org.example:vault:1.7", transitive=True),
                ModrinthPlugin("luckperms", "v5.5.53-bukkit"),
                UrlPlugin("https://example.org/a.jar", SHA.lower()),
            ),
        )
        self.assertEqual(settings.worlds, (WorldEntry("arena", ROOT / "tests/arena.zip", environment="the_end"),))
        self.assertEqual(len({settings, read(FULL)}), 1)

    def test_the_defaults(self):
        settings = read("")
        self.assertEqual((settings.server, settings.sprint, settings.accept_eula), ("minestom", "all", False))
        self.assertEqual(settings.diagnostics_directory, ROOT / ".lightkeeper/reports")

    def test_a_path_may_start_at_the_home_folder(self):
        self.assertEqual(read('jar = "~/paper.jar"').jar, (Path.home() / "paper.jar").resolve())

    def test_each_field_has_a_key_and_a_line_in_the_manual(self):
        self.assertEqual(
            {field.name for field in dataclasses.fields(Settings)} - {"file", "root", "plugin_changes"}, set(KEYS)
        )
        manual = (Path(__file__).parents[2] / "docs" / "settings.md").read_text(encoding="utf-8")
        self.assertEqual([key for key in KEYS if f"| `{key}` |" not in manual], [])

    def test_only_on_keeps_the_entries_for_this_server(self):
        text = 'plugins = [{path = "m", only_on = "minestom"}, {path = "b", only_on = "bukkit"}, {path = "any"}]'
        for server, kept in (("minestom", ["m", "any"]), ("spigot", ["b", "any"]), ("fake", ["any"])):
            with self.subTest(server):
                self.assertEqual([plugin.path for plugin in read(text, server=server).plugins], kept)

    def test_mistakes_name_their_cause_and_their_fix(self):
        mistakes = {
            "sevrer = 1": "unknown key, 'sevrer'. Did you mean 'server'",
            "accept-eula = true": "Did you mean 'accept_eula'",
            'server = "run/paper.jar"': "In its place, write jar = ",
            'server = "papr"': "Did you mean 'paper'",
            "server = 3": "server must be one of",
            "version = 1.20": "version must be text, not 1.2. Put it in quotes",
            'version = "latest"': 'an exact version or "latest-supported"',
            "heap_mb = true": "heap_mb must be a whole number from 64 up, without quotes, not true",
            "debug_port = 70000": "from 1 to 65535",
            "start_timeout = true": "start_timeout must be a number of seconds",
            "start_timeout = nan": "start_timeout must be a number of seconds",
            'accept_eula = "true"': "true or false, without quotes",
            'overlay = "a\\tests"': "control character.*forward slashes",
            'allow_errors = [" "]': r"allow_errors\[0\] is empty",
            'jvm_args = "-Xss1m"': "a list in",
            'jvm_args = ["-Dx=${y}"]': "placeholder",
            'paper_url = "ftp://mirror"': "http or https",
            'server = "paper"\njar = "a.jar"': "Remove one of the two",
            'server = "jar"': "no jar is named",
            "build = 5": "a build of Paper",
            'plugins = ["a.py"]': "is not a Java plugin",
            'plugins = [{ path = "a.mcdr" }]': "under mcdr_plugins",
            'plugins = ["a.jar"]': 'Write { path = "a.jar" }',
            "plugins = [3]": "must be a table",
            "plugins = [{}]": "needs exactly one of.*none",
            'plugins = [{path = "a", source = "b"}]': "It has path and source",
            'plugins = [{path = "a", renameTo = "b"}]': r"plugins\[0\] has an unknown key.*'rename_to'",
            'plugins = [{path = "a", rename_to = "../b.jar"}]': "with no folder",
            'plugins = [{path = "a", version = "1"}]': "does not apply to a path plugin",
            'plugins = [{url = "https://example.org/a.jar"}]': "has no sha256",
            'plugins = [{url = "https://example.org/a.jar", sha256 = "ab"}]': "64 hexadecimal",
            'plugins = [{modrinth = "a"}]': "has no version",
            'plugins = [{modrinth = "a", version = "Latest"}]': "floating",
            'plugins = [{maven = "a:b"}]': "group:artifact:version",
            'plugins = [{maven = "a:../b:1"}]': "group:artifact:version",
            'plugins = [{maven = "a:b:1", transitive = true, rename_to = "c.jar"}]': "several jars",
            'worlds = [{name = "a"}]': "has no path",
            'worlds = [{name = "..", path = "a"}]': "letters, digits",
            'worlds = [{name = "Plugins", path = "a"}]': "the server uses itself",
            'worlds = [{name = "a", path = "a"}, {name = "A", path = "b"}]': "two named 'a'",
        }
        for version in ("LATEST", "RELEASE", "latest.release", "1.+", "[1,2)", "1.0-SNAPSHOT"):
            mistakes[f'plugins = [{{maven = "a:b:{version}"}}]'] = "floating version"
        for text, message in mistakes.items():
            with self.subTest(text), self.assertRaisesRegex(SettingsError, message):
                read(text)


class EnvironmentTest(unittest.TestCase):
    def test_each_kind_of_scalar(self):
        settings = read("seed = 1", seed="-7", debug="1", skip="TRUE", start_timeout="2.5", overlay="o", sprint="")
        self.assertEqual((settings.seed, settings.debug, settings.skip), (-7, True, True))
        self.assertEqual((settings.start_timeout, settings.sprint), (2.5, "all"))
        self.assertEqual(settings.overlay, Path("o").resolve())

    def test_a_mistake_names_the_variable(self):
        for name, value in (("debug", "maybe"), ("seed", "1.5"), ("heap_mb", "2G"), ("jvm_args", "-Da=b")):
            with self.subTest(name), self.assertRaisesRegex(SettingsError, f"LIGHTKEEPER_{name.upper()}"):
                read("", **{name: value})

    def test_a_server_beats_the_files_jar_and_a_jar_beats_its_server(self):
        fake = read('jar = "a.jar"', server="fake")
        self.assertEqual((fake.server, fake.jar), ("fake", None))
        local = read('server = "paper"\nbuild = 3', jar="b.jar")
        self.assertEqual((local.server, local.jar, local.build), ("jar", Path("b.jar").resolve(), None))

    def test_a_version_and_build_stay_only_where_they_still_mean_something(self):
        text = 'server = "paper"\nversion = "1.21.4"\nbuild = 3'
        for variables, expected in (
            ({"server": "paper"}, ("1.21.4", 3)),
            ({"server": "spigot"}, ("1.21.4", None)),
            ({"server": "minestom"}, ("latest-supported", None)),
            ({"version": "1.21.8"}, ("1.21.8", None)),
            ({"version": "1.21.8", "build": "9"}, ("1.21.8", 9)),
        ):
            with self.subTest(variables):
                settings = read(text, **variables)
                self.assertEqual((settings.version, settings.build), expected)


class FileTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.enterContext(mock.patch.dict(os.environ, clear=True))
        self.enterContext(contextlib.chdir(self.write("cwd/empty", "").parent))

    def write(self, name, content):
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def test_with_no_file_the_root_is_the_working_directory(self):
        self.assertEqual((load(self.root).file, load().root), (None, self.root / "cwd"))

    def test_the_search_goes_up_from_the_test_and_then_from_the_working_directory(self):
        self.write("cwd/lightkeeper.toml", "seed = 1")
        self.write("a/pyproject.toml", "[tool.lightkeeper]\nseed = 2")
        self.write("a/b/pyproject.toml", '[project]\ndependencies = ["lightkeeper"]')
        self.write("a/b/c/pyproject.toml", "another project's mistake")
        self.assertEqual((load(self.root / "a/b/c").seed, load(self.root / "a/b/c").root), (2, self.root / "a"))
        self.assertEqual(load(self.root / "elsewhere").seed, 1)
        self.write("a/lightkeeper.toml", "seed = 3")
        with self.assertWarnsRegex(LightkeeperWarning, "Keep one of the two"):
            self.assertEqual(load(self.root / "a").seed, 3)

    def test_a_variable_names_the_file_outright(self):
        self.write("cwd/lightkeeper.toml", "seed = 1")
        os.environ["LIGHTKEEPER_SETTINGS"] = str(self.write("ci/other.toml", "seed = 2"))
        self.assertEqual((load().seed, load().root), (2, self.root / "ci"))
        for file, message in ((self.root / "absent", "not a file"), (self.write("pyproject.toml", ""), "has no")):
            os.environ["LIGHTKEEPER_SETTINGS"] = str(file)
            with self.subTest(message), self.assertRaisesRegex(SettingsError, message):
                load()

    def test_a_file_saved_on_windows_reads_the_same(self):
        self.write("lightkeeper.toml", FULL)
        clean = load()
        self.write("lightkeeper.toml", FULL.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertEqual(load(), clean)

    def test_a_file_that_cannot_be_read_says_why(self):
        for content, message in (
            (FULL.encode("utf-16"), "Save it again as UTF-8"),
            (FULL.encode("cp1252"), "Save it again as UTF-8"),
            ('jar = "C:\\Users\\a.jar"', "(?s)line 1.*forward slashes"),
            ("\nserver = paper", "(?s)line 2.*'server = paper'.*quotes"),
            ("seed =\xa01", r"'seed =\\xa01'"),
            ("#" * (1 << 21), "larger than 1 MiB"),
        ):
            file = self.write("lightkeeper.toml", content)
            with self.subTest(message), self.assertRaisesRegex(SettingsError, message) as caught:
                load()
            self.assertIn(str(file), str(caught.exception))
