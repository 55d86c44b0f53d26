"""What only a real Bukkit server can show. It runs when LIGHTKEEPER_JAR or LIGHTKEEPER_SERVER names one."""

import os
import struct
import tempfile
import unittest
from pathlib import Path

from lightkeeper.live.backend import LiveBackend
from lightkeeper.provision import prepare
from lightkeeper.settings import parse
from lightkeeper.settings.model import FAMILIES
from lightkeeper.values.errors import StartupError
from tests.provision.project import zipped

ON_BUKKIT = FAMILIES.get(parse({}, Path.cwd(), environment=os.environ).server) == "bukkit"


@unittest.skipUnless(ON_BUKKIT, "no Bukkit server is named")
class PluginStartTest(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.plugins = []

    def plugin(self, name, body="", more=""):
        folder = self.root / name
        folder.mkdir()
        (folder / "plugin.yml").write_text(f"name: {name}\nversion: '1'\nmain: sample.{name}\n{more}")
        (folder / f"{name}.java").write_text(
            f"package sample; public class {name} extends org.bukkit.plugin.java.JavaPlugin {{ {body} }}"
        )
        self.plugins.append({"source": name})

    def settings(self):
        return parse({"plugins": self.plugins}, self.root, environment=os.environ)

    def open(self):
        gateway = LiveBackend(self.settings()).open()
        self.addCleanup(gateway.close, keep_folder=False)
        return gateway

    def test_each_plugin_that_does_not_start_is_named_with_the_servers_reason(self):
        self.plugin("Healthy", more="api-version: '1.21'")
        self.plugin("Needy", more="depend: [Economy]")
        self.plugin("Garbled", more="commands: [oops")
        self.plugin("Early", 'public void onLoad() { throw new IllegalStateException("no licence"); }')
        self.plugin("Late", 'public void onEnable() { throw new IllegalStateException("no database"); }')
        self.plugin("Quitter", 'public void onEnable() { getLogger().warning("no key"); setEnabled(false); }')
        self.plugin("Ahead", more="api-version: '99.1'")
        from_the_future = struct.pack(">IHH", 0xCAFEBABE, 0, 200) + bytes(20)
        descriptor = "name: Future\nversion: '1'\nmain: sample.Future\napi-version: '1.21'"
        (self.root / "Future.jar").write_bytes(
            zipped({"plugin.yml": descriptor, "sample/Future.class": from_the_future})
        )
        self.plugins.append({"path": "Future.jar"})

        with self.assertRaises(StartupError) as raised:
            self.open()

        paragraphs = {text.split(" ")[0]: text for text in str(raised.exception).split("the plugin ")[1:]}
        reasons = {
            "Needy.jar": "Economy",
            "Garbled.jar": "flow sequence",
            "Future.jar": "version 200",
            "Early": "no licence",
            "Late": "no database",
            "Quitter": "no key",
        }
        if prepare(self.settings()).version != "1.12.2":  # It has no API versions.
            reasons["Ahead.jar"] = "API version"
        for name, reason in reasons.items():
            self.assertIn(reason, paragraphs.get(name, ""), raised.exception)
        self.assertNotIn("Healthy", paragraphs)

    def test_the_agent_hears_the_earliest_plugin_and_logs_nothing_itself(self):
        self.plugin(
            "Aardvark",
            'public void onLoad() { getLogger().severe("first words"); new Error("printed").printStackTrace(); }',
            "load: STARTUP\napi-version: '1.21'",
        )

        gateway = self.open()

        logged = gateway.server.take_errors()
        failures = [error.throwable_message or error.message for error in logged if error.fails_test]
        self.assertEqual([text.removeprefix("[Aardvark] ") for text in failures], ["first words", "printed"])
        self.assertEqual([error.message for error in logged if "\tat " in error.message], [])
        self.assertEqual([error for error in logged if "LightKeeper" in error.logger_name + error.message], [])
        self.assertEqual([plugin.name for plugin in gateway.server.plugins()], ["Aardvark"])
