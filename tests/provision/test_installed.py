"""A test's changes to the jars in a Bukkit server's folder, and the default files in them."""

from lightkeeper.provision import installed
from lightkeeper.provision.server import PreparedServer
from lightkeeper.values.changes import plugin_change
from lightkeeper.values.errors import ProvisionError, SettingsError
from tests.provision.project import RUNNABLE, ProjectTest, bukkit_plugin, contents, zipped

SERVER = PreparedServer(*[None] * 5)


class InstalledTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.folder = self.root / "server"
        shop = {"plugin.yml": "name: My Shop\nmain: a.B", "lang/en.yml": "hello: Hi"}
        self.write("server/plugins/shop-2.0.jar", zipped(shop))
        self.write("server/plugins/vault.jar", bukkit_plugin("Vault"))

    def change(self, add=(), without=()):
        installed.change_plugins(self.folder, plugin_change(add, without), SERVER, self.settings(server="paper"))
        return sorted(contents(self.folder / "plugins"))

    def test_an_added_jar_replaces_the_plugin_with_its_name_whatever_the_file_is_called(self):
        self.write("old/release-1.jar", bukkit_plugin("My Shop"))
        self.assertEqual(self.change(add=["old/*.jar"]), ["release-1.jar", "vault.jar"])

    def test_a_plugin_is_left_out_by_its_name_or_its_jars(self):
        self.assertEqual(self.change(without="My_Shop"), ["vault.jar"])
        self.assertEqual(self.change(without=["vault.jar"]), [])

    def test_a_refused_change_changes_nothing(self):
        self.write("other/vault.jar", bukkit_plugin("Safe"))
        self.write("lobby.jar", zipped({RUNNABLE: "a.B"}))
        before = contents(self.folder)
        for change, error, message in (
            ({"without": ["My Shop", "Valut"]}, SettingsError, "are: My_Shop, Vault. Did you mean 'Vault'"),
            ({"add": ["other/vault.jar"]}, ProvisionError, "is the jar of Vault"),
            ({"add": ["absent.jar"], "without": ["Vault"]}, ProvisionError, "no file matches"),
            ({"add": ["lobby.jar"]}, ProvisionError, "is a Minestom plugin"),
            ({"add": [{"mavn": "a:b:1"}]}, SettingsError, r"add_plugins\[0\] has an unknown key"),
        ):
            with self.subTest(message), self.assertRaisesRegex(error, message):
                self.change(**change)
        self.assertEqual(contents(self.folder), before)

    def test_a_default_file_is_under_its_plugins_data_folder(self):
        defaults = installed.default_files(self.folder, SERVER, self.settings(server="paper"))
        self.assertEqual(defaults["plugins/My_Shop/lang/en.yml"](), b"hello: Hi")
        self.assertNotIn("plugins/Vault/lang/en.yml", defaults)
