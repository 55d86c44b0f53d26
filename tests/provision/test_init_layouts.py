"""`init` on the layouts that projects have."""

import os

from lightkeeper.settings import load
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import contents, zipped
from tests.provision.test_commands import CommandTest

MAIN = "package lobby;\nimport net.minestom.server.*;\nclass Main { void main() { MinecraftServer.init(); } }"


class InitLayoutTest(CommandTest):
    def built(self, path, name="Shop", more="", libraries=0):
        """Each jar is newer than the one before."""
        files = {f"lib/{number}.class": "" for number in range(libraries)}
        jar = self.write(path, zipped(files | {"plugin.yml": f"name: {name}\nmain: a.Main\n{more}"}))
        os.utime(jar, (0, 1e9 + len(contents(self.root))))

    def chosen(self):
        self.output = self.command("init")
        return [plugin.path for plugin in load().plugins]

    def test_an_add_on_or_an_example_is_not_the_plugin(self):
        self.built("core/build/libs/Shop-1.jar", more="depend: [Vault]")
        self.built("signs/build/libs/Signs-1.jar", "Signs", "softdepend: [Shop]")
        self.built("api-example/build/libs/Hello-1.jar", "Hello")
        self.built("Vault.jar", "Vault")
        self.assertEqual(self.chosen(), ["core/build/libs/Shop-*.jar"])
        self.assertIn("also makes:\n  api-example/build/libs/Hello-*.jar\n  signs/build/libs/Signs-*.jar", self.output)
        self.assertIn("depends on to lightkeeper.toml: Vault.", self.output)

    def test_of_the_builds_for_several_servers_it_takes_papers(self):
        for module in ("paper", "core", "spigot", "folia", "bungee"):
            self.built(f"shop-{module}/target/Shop-1.jar")
        self.assertEqual(self.chosen(), ["shop-paper/target/Shop-*.jar"])

    def test_a_module_two_folders_down(self):
        for module in ("bukkit", "bukkit-legacy", "nukkit"):
            self.built(f"{module}/loader/build/libs/Shop-1.jar")
        self.assertEqual(self.chosen(), ["bukkit/loader/build/libs/Shop-*.jar"])

    def test_the_jar_with_the_libraries_is_the_released_one(self):
        self.built("build/libs/Shop v1.0.jar", libraries=3)
        self.built("build/libs/shop-plugin-1.0.jar")
        self.built("build/libs/Shop v1.0-dev.jar", libraries=3)
        self.assertEqual(self.chosen(), ["build/libs/Shop v*.jar"])

    def test_unrelated_plugins_are_listed_and_nothing_is_written(self):
        self.built("shop/target/shop-1.jar")
        self.built("kits/target/kits-1.jar", "Kits")
        before = contents(self.root)
        with self.assertRaisesRegex(ProvisionError, r"kits-1.jar \(Kits\)\n.*shop-1.jar \(Shop\)\n.*--plugin JAR"):
            self.command("init")
        self.assertEqual(contents(self.root), before)

    def test_an_unbuilt_module_gets_its_build_and_its_future_jar(self):
        self.write("gradlew")
        self.write("settings.gradle")
        self.write("plugin/build.gradle", 'bukkit {\n main = "a.B"\n}\nshadowJar { archiveFileName = "Shop-${v}.jar" }')
        self.assertEqual(self.chosen(), ["plugin/build/libs/Shop-*.jar"])
        self.assertEqual((load().server, load().build_command), ("paper", "./gradlew assemble shadowJar"))

    def test_a_built_project_is_only_offered_its_build(self):
        self.write("pom.xml")
        self.built("target/shop-1.jar")
        self.command("init")
        self.assertIsNone(load().build_command)
        self.assertIn('# build_command = "mvn ', (self.root / "lightkeeper.toml").read_text())

    def test_an_application_as_a_jar_or_as_sources(self):
        self.write("server/src/main/java/lobby/Main.java", MAIN)
        self.command("init")
        self.assertEqual((load().application.source, load().application.main), (self.root / "server", "lobby.Main"))
        (self.root / "lightkeeper.toml").unlink()
        files = {"META-INF/MANIFEST.MF": "Main-Class: lobby.Main\n", "net/minestom/server/A.class": ""}
        self.write("server/build/libs/lobby-1-all.jar", zipped(files))
        self.assertIn("Found a Minestom application", self.command("init"))
        self.assertEqual((load().application.path, load().plugins), ("server/build/libs/lobby-*-all.jar", ()))

    def application(self):
        (self.root / "lightkeeper.toml").unlink(missing_ok=True)
        self.output = self.command("init")
        found = load().application
        return found.path, found.main, tuple(found.libraries)

    def test_maven_gathers_the_libraries_of_an_application_until_it_has_a_fat_jar(self):
        self.write("pom.xml")
        self.write("server/pom.xml")
        self.write("server/src/main/java/lobby/Main.java", MAIN)
        gathered = ("server/target/classes", "lobby.Main", ("server/target/dependency",))
        self.assertEqual(self.application(), gathered)
        self.assertIn("clean package dependency:copy-dependencies", load().build_command)
        self.assertIn("application: lobby.Main\n", self.output)
        self.assertTrue(self.output.endswith("Next:\n  Run the tests: lightkeeper test\n"), self.output)

        thin = {"META-INF/MANIFEST.MF": "Main-Class: lobby.Main\n", "lobby/Main.class": "net/minestom/server/"}
        self.write("server/target/lobby-1.jar", zipped(thin))
        self.assertEqual(self.application(), gathered)

        self.write("server/target/lobby-1-all.jar", zipped(thin | {"net/minestom/server/MinecraftServer.class": ""}))
        self.assertEqual(self.application(), ("server/target/lobby-*-all.jar", None, ()))

    def test_gradle_gathers_them_only_with_its_application_plugin(self):
        self.write("src/main/java/lobby/Main.java", MAIN)
        for script in ("plugins { id 'application' }", "plugins {\n  application\n}", 'apply plugin: "application"'):
            with self.subTest(script):
                self.write("build.gradle", script)
                self.assertEqual(self.application(), ("build/install/*/lib/*.jar", "lobby.Main", ()))
                self.assertEqual(load().build_command, "gradle installDist")
        self.write("build.gradle", "plugins { id 'java' } // An application")
        self.assertEqual((self.application(), load().build_command), ((None, "lobby.Main", ()), None))
        self.assertIn("list them as its `libraries`", self.output)

    def test_the_next_steps_name_both_lines_that_paper_needs(self):
        self.built("target/shop-1.jar")
        self.assertRegex(self.command("init"), "(?s)Next:.*accept_eula.*user_agent")
