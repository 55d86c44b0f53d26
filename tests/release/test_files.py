"""The files that 0.1.0 wrote, and the settings that it read, still open whole.

That release made the files in `0.1.0/`. In the manifest, the folders of the machine that made it were then shortened.
"""

import contextlib
import io
import json
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock
from uuid import UUID

from lightkeeper.plugin import PlayerData, Section, SqliteStorage
from lightkeeper.provision import manifest, maven, modrinth, paper, prepare, spigot
from lightkeeper.runner.cli import main
from lightkeeper.settings import MavenPlugin, ModrinthPlugin, parse
from tests.provision.project import RUNNABLE, ProjectTest, zipped
from tests.release import settings

RELEASE = Path(__file__).with_name("0.1.0")


def released(name):
    return json.loads((RELEASE / name).read_bytes())


def only_keys_of(old, new):
    """`new` without the keys that were added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: only_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [only_keys_of(*pair) for pair in zip(old, new, strict=True)]
    return new


def shape(value):
    if isinstance(value, dict):
        return {key: shape(each) for key, each in value.items()}
    return [shape(each) for each in value[:1]] if isinstance(value, list) else type(value).__name__


@dataclass
class Wallet(Section):
    version = 2
    coins: int = 0
    homes: dict = field(default_factory=dict)


class ReleasedFilesTest(ProjectTest):
    maxDiff = None

    def copy(self, name):
        return Path(shutil.copy(RELEASE / name, self.root))

    def assert_holds(self, old, new):
        self.assertEqual(only_keys_of(old, new), old)

    def test_each_setting_means_what_it_did(self):
        self.assert_holds(released("settings.json")["file"], settings.read(self.copy("lightkeeper.toml")))

    def test_each_default_is_what_it_was(self):
        self.assert_holds(released("settings.json")["defaults"], settings.read(self.write("lightkeeper.toml")))

    def test_each_environment_variable_means_what_it_did(self):
        file = self.write("lightkeeper.toml", 'server = "paper"')
        self.enterContext(contextlib.chdir(self.root))
        for variable, (text, key, value) in released("settings.json")["variables"].items():
            self.assertEqual(settings.read(file, **{variable: text})[key], value, variable)

    def test_each_pin_of_the_lock_file_is_used_without_asking_a_service(self):
        file, pins = self.copy("lightkeeper.lock"), released("lightkeeper.lock")["pins"]
        downloads, lock = self.clients(server="paper", offline=True)

        build = paper.resolve("1.21.4", downloads, lock)
        self.assertEqual((build.build, build.java.oldest, build.url), ("9", 21, pins["paper 1.21.4"]["url"]))
        self.assertEqual(build.file.checksum, f"sha256:{pins['paper 1.21.4']['sha256']}")
        build = spigot.resolve("1.21.4", downloads, lock)
        self.assertEqual((build.build, dict(build.commits)), ("4458", pins["spigot 1.21.4"]["commits"]))
        jars = maven.pinned_files(MavenPlugin("org.example:shop:1", transitive=True), lock)
        self.assertEqual([jar.name for jar in jars], ["shop-1.jar", "library-2.jar"])
        hashes = pins["maven org.example:shop:1 transitive"].values()
        self.assertEqual([jar.checksum for jar in jars], [f"sha256:{each}" for each in hashes])
        (jar,) = modrinth.pinned_files(ModrinthPlugin("vault", "7"), downloads.settings, lock)
        self.assertEqual(jar.checksum, f"sha512:{pins['modrinth vault 7 paper,spigot,bukkit']['sha512']}")
        self.assertEqual(file.read_bytes(), (RELEASE / file.name).read_bytes())

    def test_cleanup_knows_the_manifest(self):
        file = self.copy("manifest.json")
        named = self.write("lightkeeper.toml", 'manifest = "manifest.json"')
        with mock.patch.dict(os.environ, LIGHTKEEPER_SETTINGS=str(named)), contextlib.redirect_stdout(io.StringIO()):
            self.assertEqual(main(["cleanup"]), 0)
        self.assertFalse(file.exists())

    def test_the_manifest_that_replaces_it_has_each_of_its_fields(self):
        file = self.copy("manifest.json")
        self.write("shop.jar", zipped({RUNNABLE: "a.B"}))
        self.write("arena/level.dat")
        self.write("overlay/a.txt")
        table = {"manifest": file.name, "overlay": "overlay", "jvm_args": ["-Dshop=1"]}
        table |= {"plugins": [{"path": "shop.jar"}], "worlds": [{"name": "arena", "path": "arena"}]}
        manifest.write(prepare(parse(table, self.root, file=self.root / "lightkeeper.toml")))
        written = json.loads(file.read_bytes())
        self.assertEqual((written["lightkeeper_manifest"], written["overlay"]), (1, str(self.root / "overlay")))
        self.assert_holds(shape(released("manifest.json")), shape(written))

    def test_player_data_reads_back_and_can_be_changed(self):
        storage = self.enterContext(contextlib.closing(SqliteStorage(self.copy("players.db"))))
        data, alex, steve = PlayerData(storage), UUID(int=1), UUID(int=2)
        self.assertEqual(storage.players("Wallet"), [alex, steve])
        self.assertEqual(data.get(Wallet, alex), Wallet(250, {"Höhle": [1, 64.5, -3]}))
        with data.edit(Wallet, steve) as wallet:
            wallet.coins += 1
        self.assertEqual(data.get(Wallet, steve), Wallet(8))
