"""A real server's options as an overlay."""

import tomllib

from lightkeeper import config
from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.configure import check_options, read_options
from lightkeeper.scope import Scope
from lightkeeper.values.changes import config_changes
from lightkeeper.values.errors import SettingsError
from tests.provision.bukkit import jars
from tests.provision.project import ProjectTest

REAL = "#Minecraft server properties\nallow-flight=false\nlevel-type=minecraft\\:normal\nmotd=Hi\nwhite-list=true\n"


class RealOptionsTest(ProjectTest):
    def warnings(self, table):
        scope, changes = Scope(strict=True), config_changes(table)
        scope.open()
        self.addCleanup(scope.close)
        config.apply(self.root, changes, {})
        check_options(layout.inspect(self.write("server.jar", jars.paperclip("1.21.11"))), self.root, changes)
        return scope.warnings

    def test_it_says_what_it_undid_and_the_advice_undoes_that(self):
        self.write("server.properties", REAL)

        [warning] = self.warnings({})

        self.assertIn("white-list is true, so bots cannot join", warning)
        advice = tomllib.loads(warning[warning.index("[config") : warning.index(" (at ")])
        self.assertEqual(self.warnings(advice["config"]), [])
        self.assertEqual(
            read_options(self.root, "server.properties"),
            {"allow-flight": "true", "level-type": "minecraft:flat", "motd": "Hi", "white-list": "false"},
        )

    def test_a_value_that_is_ours_or_that_config_sets_is_meant(self):
        self.write("server.properties", "level-type=FLAT\nwhite-list=false")
        self.assertEqual(self.warnings({"server.properties": {"white-list": True}}), [])

    def test_a_key_that_would_be_overwritten_is_refused(self):
        with self.assertRaisesRegex(SettingsError, "server-port in server.properties, which LightKeeper must set"):
            self.warnings({"server.properties": {"server-port": 25565}})
