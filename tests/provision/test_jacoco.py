import os
import subprocess
from xml.etree import ElementTree

from lightkeeper.provision import jacoco, prepare
from lightkeeper.settings import parse
from lightkeeper.values.errors import ProvisionError
from tests.provision.project import RUNNABLE, ProjectTest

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

    def test_coverage_adds_up_over_restarts_and_outlives_the_work_folder(self):
        self.write("shop/Shop.java", SHOP)
        self.write(f"shop/{RUNNABLE}", "shop.Shop")
        shared = {name: value for name, value in os.environ.items() if name == "LIGHTKEEPER_CACHE_DIRECTORY"}
        settings = parse({"coverage": True, "plugins": [{"source": "shop"}]}, self.root, environment=shared)
        runtime = prepare(settings)
        folder = runtime.new_folder()
        for action in ("sell", "browse"):
            command = runtime.command(folder, 0)
            # The plugin alone, under the server's own options, is quicker to start than a server.
            options = command[: command.index("-cp")]
            subprocess.run([*options, "-cp", "plugins/shop.jar", "shop.Shop", action], cwd=folder, check=True)
        runtime.remove_folder(folder)

        summary = jacoco.report(settings, self.root / "out")

        self.assertIn("4 of 6 lines (66%), 3 of 4 branches (75%)", summary)
        self.assertEqual(ElementTree.parse(self.root / "out/jacoco.xml").find("package").get("name"), "shop")
        self.assertIn("System.gc()", (self.root / "out/html/shop/Shop.java.html").read_text(encoding="utf-8"))
        jacoco.reset(settings)
        with self.assertRaisesRegex(ProvisionError, "no coverage was recorded"):
            jacoco.report(settings, self.root / "out")
