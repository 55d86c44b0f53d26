"""A plugin or world that was meant and would not be loaded is refused, or warned about."""

import os
import time

from lightkeeper import LightkeeperWarning, ProvisionError
from lightkeeper.provision import runtime
from lightkeeper.settings import load
from tests.provision import test_commands
from tests.provision.project import RUNNABLE, zipped

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 4202496\n"


def compiled_for(java):
    return b"\xca\xfe\xba\xbe\0\0" + (44 + java).to_bytes(2)


class ChecksTest(test_commands.CommandTest):
    findings = test_commands.DoctorTest.findings

    def assert_refused(self, text, pattern):
        """Both by `doctor` and before a run."""
        self.assertRegex(self.findings(text, status=1), f"problem .*{pattern}")
        self.assertRaisesRegex(ProvisionError, pattern, runtime._check_project, load())

    def assert_warned(self, text, pattern):
        self.assertRegex(self.findings(text, status=0), f"warning .*{pattern}")
        self.assertWarnsRegex(LightkeeperWarning, pattern, runtime._check_project, load())
        self.assertRegex(self.findings(f"strict = true\n{text}", status=1), f"problem .*{pattern}")

    def test_a_services_file_must_name_a_class(self):
        for content in ("", "\ufeff# shop.Shop\r\n \n"):
            self.write("shop.jar", zipped({RUNNABLE: content}))
            self.assert_refused('plugins = [{ path = "shop.jar" }]', "names no class")
            self.write(f"shop/{RUNNABLE}", content)
            self.write("shop/Shop.java")
            self.assert_refused('plugins = [{ source = "shop" }]', "names no class")

    def test_a_jars_manifest_may_have_no_byte_order_mark(self):
        self.write("shop.jar", zipped({RUNNABLE: "shop.Shop", "META-INF/MANIFEST.MF": "\ufeffManifest-Version: 1.0\n"}))
        self.assert_refused('plugins = [{ path = "shop.jar" }]', "byte order mark")

    def test_one_of_the_jars_must_be_a_plugin(self):
        for name in "ab":
            self.write(f"{name}.jar", zipped({f"{name}.class": ""}))
        self.assert_refused('plugins = [{ path = "a.jar" }, { path = "b.jar" }]', "none of a.jar, b.jar is a")

    def test_doctor_reads_the_main_class(self):
        text = 'plugins = [{ path = "shop.jar" }]'
        self.write("shop.jar", zipped({RUNNABLE: "shop.Shpo", "shop/Shop.class": compiled_for(21)}))
        self.assertIn("does not hold it. Did you mean 'shop.Shop'?", self.findings(text, status=1))
        self.write("shop.jar", zipped({RUNNABLE: "shop.Shop", "shop/Shop.class": compiled_for(99)}))
        self.assertRegex(self.findings(text, status=1), r"compiled for Java 99, but the server runs on Java \d+")
        self.write("shop.jar", zipped({RUNNABLE: "shop.Shop # the plugin", "shop/Shop.class": compiled_for(25)}))
        self.assertIn("plugin ok", self.findings(text, status=0))

    def test_doctor_reads_a_bukkit_descriptor(self):
        text = 'server = "paper"\naccept_eula = true\nplugins = [{ path = "shop.jar" }, { path = "vault.jar" }]'
        self.write("vault.jar", zipped({"plugin.yml": "name: Vault 2\nmain: V\nprovides: [Vault]", "V.class": ""}))
        paper = "name: S\nmain: S\ndependencies:\n server:\n  Maps: {required: false}\n  Bank: {load: BEFORE}"
        for file, descriptor, problem in [
            ("plugin.yml", "name: S\nmain: S\ndepend: [Vault, Vault_2]\nsoftdepend: [Maps]", None),
            ("plugin.yml", "name: S\nmain: S\ndepend: [vault]", "depends on vault, .* Did you mean 'Vault'"),
            ("plugin.yml", b"\xef\xbb\xbfname: S\r\nmain: S\r\nauthor: Ren\xe9\r\n", None),
            ("plugin.yml", "name: S\nmain: T", "names T as its main class"),
            ("plugin.yml", "name: S", "has no `main`"),
            ("plugin.yml", "name: [", "not valid YAML"),
            ("paper-plugin.yml", paper, "depends on Bank, which"),
        ]:
            self.write("shop.jar", zipped({file: descriptor, "S.class": ""}))
            with self.subTest(descriptor):
                self.assertRegex(self.findings(text, status=int(bool(problem))), problem or "plugin ok shop")

    def test_a_jar_that_is_older_than_its_sources(self):
        text = 'plugins = [{ path = "build/libs/*.jar" }, { path = "libs/other.jar" }]'
        for jar, main in ("build/libs/shop.jar", "shop/Shop"), ("libs/other.jar", "other/Other"):
            file = self.write(jar, zipped({RUNNABLE: main.replace("/", "."), f"{main}.class": "", "shop.yml": ""}))
            os.utime(file, (time.time() - 60,) * 2)
        source = self.write("src/main/java/shop/Shop.java")
        self.assert_warned(text, "shop.jar is older than .*Shop.java")
        os.utime(source, (1, 1))
        self.write("src/test/java/shop/ShopTest.java")
        self.write("src/main/notes.txt")
        self.assertNotIn("warning", self.findings(text, status=0))
        self.write("src/main/resources/shop.yml")
        self.assertEqual(self.findings(text, status=0).count("is older than"), 1)

    def test_a_git_lfs_pointer_is_refused(self):
        self.write("arena/region/r.0.0.mca", POINTER)
        self.write("arena.zip", zipped({"arena/level.dat": "", "arena/region/r.0.0.mca": POINTER}))
        self.write("pointer.zip", POINTER)
        for path in ("arena", "arena.zip", "pointer.zip"):
            self.assert_refused(f'worlds = [{{ name = "a", path = "{path}" }}]', "is a Git LFS pointer")
        self.assert_refused('plugins = [{ path = "pointer.zip" }]', "is a Git LFS pointer")
        self.assert_refused('overlay = "arena"', "is a Git LFS pointer")

    def test_a_world_that_would_be_generated_anew(self):
        text = 'worlds = [{ name = "a", path = "arena" }]'
        self.write("arena/arena.schem")
        self.assert_warned(text, "no server loads arena.schem")
        self.write("arena/region/r.0.-1.mca", "cut short")
        self.assert_warned(text, "too short for a region file")
        self.write("arena/region/r.0.-1.mca", bytes(8192))
        self.assertIn("world ok", self.findings(text, status=0))
