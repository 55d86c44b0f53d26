import codecs
import json
import zipfile

import javaproperties
import yaml

from lightkeeper.provision.bukkit import layout
from lightkeeper.provision.bukkit.configure import configure
from lightkeeper.provision.plugins import AGENT_JAR
from lightkeeper.provision.server import AGENT_SOURCES
from lightkeeper.values.errors import SettingsError
from tests.provision.bukkit import jars
from tests.provision.project import ProjectTest, bukkit_plugin, zipped

SERVERS = {"paper": jars.paperclip(), "spigot": jars.bundler(), "glowstone": jars.glowstone()}
PAPER = "config/paper-global.yml"
GLOWSTONE = "config/glowstone.yml"


class ConfigureTest(ProjectTest):
    def setUp(self):
        super().setUp()
        descriptor = (AGENT_SOURCES / "bukkit/common/plugin.yml").read_bytes()
        self.write(f"plugins/{AGENT_JAR}", zipped({"plugin.yml": descriptor, "Agent.class": b"\xca\xfe"}))

    def configure(self, server="paper", port=4000, **table):
        found = layout.inspect(self.write("server.jar", SERVERS[server]))
        base = self.cache_root if found.is_launcher else None
        return configure(self.root, base, found, port, self.settings(**table))

    def read(self, name):
        text = (self.root / name).read_text()
        return yaml.safe_load(text) if name.endswith(".yml") else javaproperties.loads(text)

    def assert_has(self, actual, expected):
        self.assertEqual({key: actual.get(key) for key in expected}, expected)

    def test_paper_is_private_flat_and_unthrottled(self):
        arguments = self.configure()

        properties = self.read("server.properties")
        self.assert_has(properties, {"server-ip": "127.0.0.1", "server-port": "4000", "online-mode": "false"})
        self.assert_has(properties, {"level-type": "minecraft:flat", "spawn-protection": "0"})
        self.assertEqual(sum(layer["height"] for layer in json.loads(properties["generator-settings"])["layers"]), 4)
        self.assertEqual(self.read("bukkit.yml")["settings"]["connection-throttle"], -1)
        self.assertEqual(self.read("spigot.yml")["commands"]["spam-exclusions"], [""])
        self.assertEqual(self.read(PAPER)["packet-limiter"], {"all-packets": {"interval": 7, "max-packet-rate": -1}})
        self.assertEqual(self.read("plugins/bStats/config.yml"), {"enabled": False})
        self.assertIn(f"-DbundlerRepoDir={self.cache_root}", arguments)
        self.assertEqual(arguments[-4:], ["-jar", str(self.root / "server.jar"), "--nogui", "--nojline"])

    def test_spigot_gets_no_file_of_papers_and_does_not_wait(self):
        self.assertIn("-DIReallyKnowWhatIAmDoingISwear=true", self.configure("spigot"))
        self.assertFalse((self.root / "config").exists())
        self.assertEqual(self.read("plugins/PluginMetrics/config.yml"), {"opt-out": True})

    def test_each_version_finds_the_nether_turned_off_where_it_looks(self):
        self.configure()

        self.assertEqual(self.read("server.properties")["allow-nether"], "false")
        self.assertIs(self.read("bukkit.yml")["settings"]["allow-nether"], False)
        self.assertIs(self.read(PAPER)["misc"]["enable-nether"], False)

    def test_a_new_end_on_paper_has_no_dragon(self):
        self.configure()

        spawning = self.read("config/paper-world-defaults.yml")["entities"]["spawning"]
        self.assertEqual(spawning, {"scan-for-legacy-ender-dragon": False})

    def test_glowstone_downloads_nothing_and_starts_a_new_log(self):
        log = self.write("logs/latest.log", "an old failure")

        self.assertEqual(self.configure("glowstone", accept_eula=True), ["-jar", str(self.root / "server.jar")])

        written = self.read(GLOWSTONE)
        self.assert_has(written["server"], {"ip": "127.0.0.1", "port": 4000, "online-mode": False})
        self.assertEqual(written["libraries"], {"compatibility-bundle": "NONE"})
        self.assertFalse(log.exists() or (self.root / "eula.txt").exists())

    def test_only_the_setting_accepts_the_eula(self):
        self.configure()
        self.assertFalse((self.root / "eula.txt").exists())
        self.configure(accept_eula=True)
        self.assertEqual(self.read("eula.txt"), {"eula": "true"})

    def test_an_overlay_wins_over_defaults_but_cannot_open_the_server(self):
        properties = "# mine\r\nview-distance = 8\r\nmotd=Café \\u00a7a\r\nserver-ip=0.0.0.0\r\nenable-rcon=true\r\n"
        self.write("server.properties", codecs.BOM_UTF8 + properties.encode())
        self.write(PAPER, "_version: 30\nmisc:\n  max-joins-per-tick: 2\n  mine: [1, 2]\nspark:\n")

        self.configure()

        self.assert_has(
            self.read("server.properties"),
            {"view-distance": "8", "motd": "Café §a", "server-ip": "127.0.0.1", "enable-rcon": "false"},
        )
        self.assert_has(
            self.read(PAPER),
            {
                "_version": 30,
                "misc": {"max-joins-per-tick": 2, "mine": [1, 2], "enable-nether": False},
                "spark": {"enabled": False},
            },
        )

    def test_a_restart_changes_only_the_port(self):
        self.configure()
        before = self.read("server.properties"), self.read(PAPER)

        self.configure(port=4001)

        self.assertEqual(
            (self.read("server.properties"), self.read(PAPER)), (before[0] | {"server-port": "4001"}, before[1])
        )

    def test_debugging_lifts_the_watchdog_and_the_keep_alive_limit(self):
        self.write("spigot.yml", "settings: {timeout-time: 5}")
        self.assertNotIn("-Ddisable.watchdog=true", self.configure())
        self.assertEqual(self.read("spigot.yml")["settings"]["timeout-time"], 5)

        arguments = self.configure(debug=True)

        self.assertLessEqual({"-Ddisable.watchdog=true", "-Dpaper.playerconnection.keepalive=86400"}, set(arguments))
        self.assertEqual(self.read("spigot.yml")["settings"]["timeout-time"], 86400)

    def test_a_bad_overlay_is_refused_and_left_as_it_was(self):
        cases = [
            ("paper", "server.properties", "online-mode : TRUE ", "turns on online-mode, but bots have no Mojang"),
            ("spigot", "spigot.yml", "settings:\n  bungeecord: yes", "turns on settings.bungeecord, but bots connect"),
            ("paper", PAPER, "proxies: {velocity: {enabled: 'true'}}", "turns on proxies.velocity.enabled"),
            ("paper", PAPER, "proxies: {proxy-protocol: true}", "turns on proxies.proxy-protocol"),
            ("glowstone", GLOWSTONE, "server: {online-mode: true}", "turns on server.online-mode"),
            ("glowstone", GLOWSTONE, "advanced: {proxy-support: true}", "turns on advanced.proxy-support"),
            ("paper", "bukkit.yml", "settings:\n\tallow-end: true", "(?s)bukkit.yml cannot be read.*line 2"),
            ("paper", "bukkit.yml", "settings: 3", "`settings` in the overlay's bukkit.yml must be a section, not 3"),
            ("paper", "bukkit.yml", "- a", "must hold `name: value` lines, not a list"),
            ("paper", "server.properties", "motd=\\u12", "server.properties cannot be read"),
            ("paper", "server.properties", "motd=é".encode("utf-16"), "is not UTF-8 text.*Save it as UTF-8"),
            ("paper", "spigot.yml", "#" * (2 << 20), "larger than 1 MiB"),
        ]
        for server, name, content, message in cases:
            with self.subTest(message):
                file = self.write(name, content)
                before = file.read_bytes()
                with self.assertRaisesRegex(SettingsError, message):
                    self.configure(server)
                self.assertEqual(file.read_bytes(), before)
                file.unlink()

    def test_the_agent_loads_before_every_plugin_that_has_a_name(self):
        self.write("plugins/shop.jar", bukkit_plugin("Shop"))
        self.write("plugins/no.jar", bukkit_plugin("No"))
        self.write("plugins/new.jar", zipped({"paper-plugin.yml": "name: Modern"}))
        self.write("plugins/broken.jar", zipped({"plugin.yml": "name: [oops"}))
        self.write("plugins/empty.jar", zipped({"plugin.yml": ""}))
        self.write("plugins/no-zip.jar", "text")

        self.configure()

        with zipfile.ZipFile(self.root / "plugins" / AGENT_JAR) as agent:
            descriptor = yaml.safe_load(agent.read("plugin.yml"))
            self.assertEqual(agent.read("Agent.class"), b"\xca\xfe")
        self.assert_has(descriptor, {"loadbefore": ["Modern", "No", "Shop"], "load": "STARTUP", "api-version": "1.21"})
