import os
import subprocess
import zipfile
from xml.etree import ElementTree

from lightkeeper.provision import jacoco, jacoco_report, prepare
from lightkeeper.provision.plugins import PluginJar
from lightkeeper.settings import parse
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import RUNNABLE, ProjectTest, zipped

SHOP = """\
package shop;
public class Shop {
    public static void main(String[] arguments) {
        if (arguments[0].equals("buy")) {
            System.exit(0);
        } else if (arguments[0].equals("sell")) {
            System.gc();
        }
    }
}
"""


class CoverageTest(ProjectTest):
    project_name = "my café, +1"

    def test_coverage_adds_up_over_restarts_and_outlives_the_work_folder_though_the_server_rewrites_classes(self):
        self.write("shop/Shop.java", SHOP)
        self.write(f"shop/{RUNNABLE}", "shop.Shop")
        shared = {name: value for name, value in os.environ.items() if name == "LIGHTKEEPER_CACHE_DIRECTORY"}
        settings = parse({"coverage": True, "plugins": [{"source": "shop"}]}, self.root, environment=shared)
        runtime = prepare(settings)
        folder = runtime.new_folder()
        # As Paper does, load other bytes than those in the plugin's jar.
        with zipfile.ZipFile(folder / "plugins/shop.jar") as jar:
            (folder / "loaded/shop").mkdir(parents=True)
            (folder / "loaded/shop/Shop.class").write_bytes(jar.read("shop/Shop.class").replace(b"buy", b"BUY"))
        for action in ("sell", "browse"):
            command = runtime.command(folder, 0)
            # The plugin alone, under the server's own options, is quicker to start than a server.
            options = command[: command.index("-cp")]
            subprocess.run([*options, "-cp", "loaded", "shop.Shop", action], cwd=folder, check=True)
        runtime.remove_folder(folder)

        summary = jacoco_report.report(settings, self.root / "out")

        self.assertIn("4 of 6 lines (66%), 3 of 4 branches (75%)", summary)
        self.assertEqual(ElementTree.parse(self.root / "out/jacoco.xml").find("package").get("name"), "shop")
        self.assertIn("System.gc()", (self.root / "out/html/shop/Shop.java.html").read_text(encoding="utf-8"))
        jacoco.reset(settings)
        with self.assertRaisesRegex(ProvisionError, "no coverage was recorded"):
            jacoco_report.report(settings, self.root / "out")

    def test_classes_whose_names_differ_only_in_case_are_both_reported(self):
        jar = self.write("shop.jar", zipped({"a.class": "lower", "A.class": "upper", "plugin.yml": ""}))
        settings = parse({}, self.root, environment={})
        jacoco_report._gather_classes((PluginJar(jar.name, jar, None),), None, settings, self.root / "classes.zip")
        with zipfile.ZipFile(self.root / "classes.zip") as classes:
            found = {name: classes.read(name) for name in classes.namelist()}
        self.assertEqual(found, {"a.class": b"lower", "A.class": b"upper"})
