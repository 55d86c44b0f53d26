import json
import zipfile

from lightkeeper.provision import plugins
from lightkeeper.provision.javac import Compiler
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import RUNNABLE, ProjectTest, bukkit_plugin, real_jdk, sha256, zipped
from tests.provision.services import Reply

SHOP, OTHER = bukkit_plugin("Shop"), bukkit_plugin("Other")
LIBRARY = zipped({"org/example/Library.class": ""})


class PluginsTest(ProjectTest):
    compiler = Compiler(None, 21, ())

    def provide(self, *entries, server="paper", **options):
        downloads, lock = self.clients(server=server, plugins=list(entries), **options)
        for plugin in downloads.settings.plugins:
            plugins.check_local(plugin, downloads.settings)
        self.jars = plugins.provide(downloads, lock, self.compiler)
        return {jar.name: jar.file.read_bytes() for jar in self.jars}

    def assert_refused(self, message, *entries, **options):
        with self.assertRaisesRegex(ProvisionError, message):
            self.provide(*entries, **options)


class PathTest(PluginsTest):
    project_name = "my [café] + plugin!"

    def test_a_glob_passes_over_what_a_build_leaves_beside_the_jar(self):
        for name in ("shop-1-sources.jar", "shop-1-javadoc.jar", "original-shop-1.jar"):
            self.write(f"target/{name}", OTHER)
        self.write("target/shop-1.jar", SHOP)
        self.assertEqual(self.provide({"path": "**/*.jar"}), {"shop-1.jar": SHOP})
        self.assertEqual(self.provide({"path": "target\\shop-1.jar", "rename_to": "S.jar"}), {"S.jar": SHOP})

    def test_a_glob_must_match_exactly_one_file(self):
        self.assert_refused("no file matches.*Build the plugin", {"path": "libs/*.jar"})
        self.write("libs/shop-1.jar", SHOP)
        self.write("libs/shop-2.jar", SHOP)
        self.assert_refused("(?s)matches 2 files.*shop-1.jar.*shop-2.jar", {"path": "libs/*.jar"})
        self.assert_refused("use `source`", {"path": "libs"})

    def test_names_may_not_clash_in_any_case(self):
        self.write("a/shop.jar", SHOP)
        self.write("b/Shop.jar", OTHER)
        self.write("shop.zip", SHOP)
        self.assert_refused("both be plugins/Shop.jar.*rename_to", {"path": "a/shop.jar"}, {"path": "b/Shop.jar"})
        self.assert_refused("cannot be installed", {"path": "a/shop.jar", "rename_to": "lightkeeper-agent.jar"})
        self.assert_refused("cannot be installed as shop.zip", {"path": "shop.zip"})

    def test_a_plugin_for_another_server_names_the_setting_to_change(self):
        self.write("bukkit.jar", SHOP)
        self.write("minestom.jar", zipped({RUNNABLE: "a.B"}))
        self.assert_refused('a Bukkit plugin.*server = "paper".*only_on', {"path": "bukkit.jar"}, server="minestom")
        self.assert_refused('a Minestom plugin.*server = "minestom"', {"path": "minestom.jar"})

    def test_a_jar_that_is_no_plugin_is_welcome_only_as_a_minestom_library(self):
        self.write("library.jar", LIBRARY)
        self.write("plugin.jar", zipped({RUNNABLE: "a.B"}))
        self.write("cut.jar", SHOP[:40])
        self.assert_refused("it has no plugin.yml", {"path": "library.jar"})
        self.assert_refused("it has no META-INF/services", {"path": "library.jar"}, server="minestom")
        self.assert_refused("not a readable zip or jar", {"path": "cut.jar"})
        self.assertEqual(len(self.provide({"path": "library.jar"}, {"path": "plugin.jar"}, server="minestom")), 2)


class UrlTest(PluginsTest):
    def test_the_name_comes_from_the_address_when_it_is_a_plain_one(self):
        for path, name in (("/My%20Shop.jar", "My Shop.jar"), ("/..%2Fa.jar", None), ("/download", None)):
            with self.subTest(path):
                entry = {"url": self.service.serve(path, SHOP) + "?v=1", "sha256": sha256(SHOP)}
                self.assertEqual(self.provide(entry), {name or f"{sha256(SHOP)[:12]}.jar": SHOP})
        self.assertEqual(list(self.root.iterdir()), [], "there is nothing to pin")


class ModrinthTest(PluginsTest):
    ENTRY = {"modrinth": "shop", "version": "2.0"}

    def version(self, identity, loaders, *files, game="1.21.11"):
        return {"id": identity, "version_number": "2.0", "loaders": loaders, "game_versions": [game], "files": files}

    def publish(self, *versions):
        self.service.serve("/v2/project/shop/version", versions)

    def test_the_version_for_this_server_is_pinned_and_never_asked_for_again(self):
        file = self.service.modrinth_file
        self.publish(
            self.version("Fabric00", ["fabric"], file("mod.jar", OTHER, primary=True)),
            self.version("Bukkit00", ["bukkit"], file("extra.jar", OTHER), file("shop.jar", SHOP, primary=True)),
        )
        self.assertEqual(self.provide(self.ENTRY), {"shop.jar": SHOP})
        self.assertEqual(self.service.requests[0].query, {"include_changelog": "false"})
        self.assertEqual(self.provide(self.ENTRY), {"shop.jar": SHOP})
        self.assertEqual(len(self.service.requests), 2)

    def test_several_matches_are_told_apart_by_id_loader_or_game_version(self):
        file = self.service.modrinth_file
        self.publish(
            self.version("Paper000", ["paper"], file("p.jar", SHOP), file("s.jar", OTHER, file_type="sources-jar")),
            self.version("Spigot00", ["spigot"], file("spigot.jar", OTHER), game="1.21.4"),
        )
        self.assert_refused("(?s)2 versions.*Paper000.*Spigot00", self.ENTRY)
        for more in ({"version": "Paper000"}, {"loader": "paper"}, {"game_version": "1.21.11"}):
            self.assertEqual(self.provide(self.ENTRY | more), {"p.jar": SHOP})
        self.assertEqual(self.provide(self.ENTRY, server="spigot"), {"spigot.jar": OTHER})

    def test_what_cannot_be_resolved_is_explained_and_not_pinned(self):
        file = self.service.modrinth_file
        self.assert_refused("no public project 'shop'", self.ENTRY)
        self.publish(self.version("A", ["paper"], file("a.jar", SHOP), file("b.jar", OTHER)))
        self.assert_refused("no version '3'.*The newest are: '2.0'", self.ENTRY | {"version": "3"})
        self.assert_refused("no one main jar", self.ENTRY)
        self.publish(self.version("A", ["paper"], file("../../a.jar", SHOP)))
        self.assert_refused("not a plain file name", self.ENTRY)
        self.service.serve("/v2/project/shop/version", b"<html>Sign in to the Wi-Fi")
        self.assert_refused("did not answer in the form.*Sign in", self.ENTRY)
        self.assertEqual(list(self.root.iterdir()), [])


def depends(*dependencies):
    def element(name, more=""):
        return f"<dependency><groupId>org.example</groupId><artifactId>{name}</artifactId>{more}</dependency>"

    return f"<dependencies>{''.join(element(*dependency) for dependency in dependencies)}</dependencies>"


class MavenTest(PluginsTest):
    ENTRY = {"maven": "org.example:shop:1"}
    ONE = "<version>1</version>"

    def test_repositories_are_tried_in_order_and_the_hash_is_pinned_without_their_addresses(self):
        self.service.artifact("org.example:shop:1", SHOP, repository="/second")
        repositories = [f"{self.service.url}/first", f"{self.service.url}/second/"]
        self.assertEqual(self.provide(self.ENTRY, maven_repositories=repositories), {"shop-1.jar": SHOP})
        self.assertEqual(
            json.loads((self.root / "lightkeeper.lock").read_text()),
            {"format": 1, "pins": {"maven org.example:shop:1": {"org.example:shop:1": sha256(SHOP)}}},
        )
        self.assertEqual(self.provide(self.ENTRY, offline=True), {"shop-1.jar": SHOP})

    def test_a_classifier_and_a_timestamped_snapshot_with_no_checksum_file(self):
        self.service.serve("/maven/org/example/shop/1-SNAPSHOT/shop-1-20260101.120000-3-all.jar", SHOP)
        self.assertEqual(list(self.provide({"maven": "org.example:shop:1-20260101.120000-3:all"}).values()), [SHOP])

    def test_a_missing_corrupt_or_cut_artifact_is_not_pinned(self):
        self.assert_refused("(?s)shop-1.jar was not found.*/maven/org/example.*maven_repositories", self.ENTRY)
        path = self.service.artifact("org.example:shop:1", SHOP)
        self.service.serve(path, OTHER, Reply(SHOP, stop_after=20))
        self.assert_refused("wrong checksum", self.ENTRY)
        self.assert_refused("could not download", self.ENTRY)
        self.assertEqual((list(self.root.iterdir()), self.entries("downloads")), ([], []))

    def test_a_republished_artifact_is_refused_until_the_lock_is_updated(self):
        self.service.artifact("org.example:shop:1", SHOP)
        self.provide(self.ENTRY)
        self.service.artifact("org.example:shop:1", OTHER)
        elsewhere = {"cache_directory": str(self.temporary / "another machine")}
        self.assert_refused("(?s)wrong checksum.*--update", self.ENTRY, **elsewhere)
        self.assertEqual(self.provide(self.ENTRY, update=True, **elsewhere), {"shop-1.jar": OTHER})

    def test_transitive_follows_parents_scopes_and_optional(self):
        publish = self.service.artifact
        managed = depends(("vault", "<version>${vault}</version>"))
        publish(
            "org.example:parent:1",
            None,
            f"<properties><vault>7</vault></properties><dependencyManagement>{managed}</dependencyManagement>",
        )
        parent = f"<parent><groupId>org.example</groupId><artifactId>parent</artifactId>{self.ONE}</parent>"
        unwanted = {
            "api": "<scope>provided</scope>",
            "junit": "<scope>test</scope>",
            "extra": "<optional>true</optional>",
        }
        both = zipped({"plugin.yml": "", RUNNABLE: "a.B"})
        publish(
            "org.example:shop:1", both, parent + depends(("vault",), *((n, self.ONE + u) for n, u in unwanted.items()))
        )
        publish("org.example:vault:7", OTHER, depends(("library", f"{self.ONE}<scope>runtime</scope>")))
        publish("org.example:library:1", LIBRARY)
        entry = self.ENTRY | {"transitive": True}
        self.assertEqual(list(self.provide(entry)), ["shop-1.jar", "vault-7.jar"])
        self.assertEqual(list(self.provide(entry, server="minestom")), ["shop-1.jar", "vault-7.jar", "library-1.jar"])
        self.assertEqual(len(self.provide(entry, {"maven": "org.example:vault:7"})), 2)

    def resolve(self, *dependencies, pom=""):
        self.service.artifact("org.example:shop:1", zipped({RUNNABLE: "a.B"}), depends(*dependencies) + pom)
        return list(self.provide(self.ENTRY | {"transitive": True}, server="minestom", update=True))

    def test_a_dependency_s_type_decides_its_file_and_whether_it_is_needed(self):
        path = self.service.artifact("org.example:library:1", LIBRARY)
        self.service.serve(path.replace(".jar", "-tests.jar"), LIBRARY)
        for kind, expected in (("zip", []), ("test-jar", ["library-1-tests.jar"]), ("bundle", ["library-1.jar"])):
            self.assertEqual(self.resolve(("library", f"{self.ONE}<type>{kind}</type>"))[1:], expected, kind)

    def test_a_relocation_is_followed_to_the_jar_and_its_dependencies(self):
        moved = "<distributionManagement><relocation>{}</relocation></distributionManagement>".format
        self.service.artifact("org.example:old:1", None, moved("<artifactId>new</artifactId>"))
        self.service.artifact("org.example:new:1", None, moved("<version>2</version>"))
        self.service.artifact("org.example:new:2", LIBRARY, depends(("library", self.ONE)))
        self.service.artifact("org.example:library:1", LIBRARY)
        self.assertEqual(self.resolve(("old", self.ONE)), ["shop-1.jar", "new-2.jar", "library-1.jar"])
        self.service.artifact("org.example:new:2", None, moved("<version>1</version>"))
        with self.assertRaisesRegex(ProvisionError, "relocations of org.example:new:1 lead back"):
            self.resolve(("old", self.ONE))

    def test_an_exact_range_and_a_dependency_without_a_pom_resolve(self):
        self.service.artifact("org.example:vault:7", LIBRARY, depends(("library", self.ONE)))
        self.service.serve("/maven/org/example/library/1/library-1.jar", LIBRARY)
        self.assertEqual(self.resolve(("vault", "<version>[7]</version>"))[1:], ["vault-7.jar", "library-1.jar"])

    def test_a_missing_parent_is_an_error(self):
        parent = f"<parent><groupId>org.example</groupId><artifactId>parent</artifactId>{self.ONE}</parent>"
        with self.assertRaisesRegex(ProvisionError, "parent-1.pom was not found"):
            self.resolve(pom=parent)

    def test_a_profile_for_the_server_s_java_is_active(self):
        profiles = ""
        for name, versions in (("modern", "[11,)"), ("ancient", "1.8")):
            self.service.artifact(f"org.example:{name}:1", LIBRARY)
            profiles += f"<profile><activation><jdk>{versions}</jdk></activation>{depends((name, self.ONE))}</profile>"
        self.assertEqual(self.resolve(pom=f"<profiles>{profiles}</profiles>")[1:], ["modern-1.jar"])

    def test_a_repository_that_denies_access_does_not_end_the_search(self):
        repositories = {"maven_repositories": [f"{self.service.url}/private", f"{self.service.url}/maven"]}
        self.service.serve("/private/org/example/shop/1/shop-1.jar", Reply(status=401))
        self.assert_refused("(?s)denied.*HTTP 401: .*/private/.*HTTP 404: .*/maven/", self.ENTRY, **repositories)
        self.service.serve(self.service.artifact("org.example:shop:1", SHOP) + ".sha1", Reply(status=403))
        self.assertEqual(self.provide(self.ENTRY, **repositories), {"shop-1.jar": SHOP})

    def test_a_floating_dependency_is_refused(self):
        for version in ("[1,)", "2-SNAPSHOT", "LATEST"):
            self.service.artifact("org.example:shop:1", SHOP, depends(("vault", f"<version>{version}</version>")))
            with self.subTest(version):
                self.assert_refused("could not be resolved.*exact version", self.ENTRY | {"transitive": True})

    def test_a_newer_or_damaged_lock_file_is_an_error_and_is_left_as_it_is(self):
        pins = '{"format": 1, "pins": {"maven org.example:shop:1": %s}}'
        for text, message in (
            ('{"format": 2}', "format 2.*Upgrade"),
            ("<<<<<<< HEAD", "damaged.*not JSON"),
            ("[]", "damaged"),
            (pins % "{}", "damaged"),
            (pins % '{"org.example:shop:1": "beef"}', "damaged.*not a checksum"),
            (pins % f'{{"org.example:../shop:1": "{sha256(SHOP)}"}}', "damaged"),
        ):
            file = self.write("lightkeeper.lock", text)
            with self.subTest(text):
                self.assert_refused(message, self.ENTRY)
                self.assertEqual(file.read_text(), text)


class SourceTest(PluginsTest):
    project_name = "my café + plugin!"

    def setUp(self):
        super().setUp()
        self.compiler = Compiler(real_jdk(), 17, ())

    def test_plugins_compile_against_each_other_in_any_order_and_only_when_they_change(self):
        self.write(
            "helper/Helper.java", "\ufeffpackage helper;\r\nclass Helper { java.util.List raw = shop.Shop.ALL; }"
        )
        self.write("helper/plugin.yml", "name: Helper")
        self.write("helper/.DS_Store")
        self.write(
            "shop/src/main/java/shop/Shop.java",
            "package shop; public class Shop { public static java.util.List<String> ALL; }",
        )
        self.write("shop/src/main/resources/plugin.yml", "name: Shop")
        self.write("shop/src/test/java/ShopTest.java", "not Java")
        entries = {"source": "helper"}, {"source": "shop", "rename_to": "Main.jar"}
        self.provide(*entries)
        names = {}
        for jar in self.jars:
            with zipfile.ZipFile(jar.file) as archive:
                names[jar.name] = archive.namelist()
        self.assertEqual(
            names, {"helper.jar": ["plugin.yml", "helper/Helper.class"], "Main.jar": ["plugin.yml", "shop/Shop.class"]}
        )
        self.provide(*entries)
        self.assertEqual(len(self.entries("plugins")), 1)

        self.write("shop.jar", self.jars[1].file.read_bytes())
        source = self.write("helper/Helper.java", "class Helper {\n  String é = shop.Shop.ALL;\n}")
        with self.assertRaises(ProvisionError) as caught:
            self.provide({"source": "helper"}, {"path": "shop.jar"})
        self.assertIn(f"does not compile:\n{source}:2: error: incompatible types", str(caught.exception))
        self.assertIn("String é", str(caught.exception))
        self.assertEqual(len(self.entries("plugins")), 1)

    def test_a_folder_that_is_no_plugin_is_refused_before_javac(self):
        self.assert_refused("not a folder", {"source": "shop"})
        self.write("shop/Shop.kt")
        self.assert_refused("no .java file", {"source": "shop"})
        self.write("shop/Shop.java")
        self.assert_refused("it has no plugin.yml", {"source": "shop"})
        with self.write("shop/world.bin").open("wb") as large:
            large.truncate(300 << 20)
        self.assert_refused("more than 256 MiB", {"source": "shop"})
