"""The import directions in docs/architecture.md."""

import ast
import graphlib
import importlib.util
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parent.parent
PUBLIC = (
    "lightkeeper",
    "lightkeeper.plugin",
    "lightkeeper.adapters",
    "lightkeeper_doubles",
    "lightkeeper_doubles.conformance",
)
ALIASES = {"lifecycle": "case", "pytest_plugin": "case", "scope": "values", "__main__": "runner"}


def allowed_imports():
    """Read from the page, so that the page cannot drift."""
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \|[^|]*\|([^|]*)\|$", page, re.MULTILINE)
    return {part: {part, "values", *re.findall(r"`(\w+)`", imports)} for part, imports in rows}


def part_of(module):
    package, _, rest = module.partition(".")
    if package != "lightkeeper":
        return package if package == "lightkeeper_doubles" else None
    part = rest.partition(".")[0]
    return ALIASES.get(part, part)


def imported_modules(file, package):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{origin}.{alias.name}" for alias in node.names)


def import_graph(root):
    """Each module's imports, also those inside a function or under TYPE_CHECKING."""
    files = {".".join(file.relative_to(root).with_suffix("").parts): file for file in root.glob("lightkeeper*/**/*.py")}
    modules = {name.removesuffix(".__init__") for name in files}
    graph = {}
    for name, file in files.items():
        imported = imported_modules(file, name.rpartition(".")[0])
        # `from a import b` needs the module a.b if there is one, and otherwise a.
        needed = {each if each in modules else each.rpartition(".")[0] for each in imported}
        graph[name.removesuffix(".__init__")] = needed & modules
    return graph


def import_cycle(root):
    try:
        graphlib.TopologicalSorter(import_graph(root)).prepare()
    except graphlib.CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


class ImportsTest(unittest.TestCase):
    def test_no_modules_import_each_other_in_a_circle(self):
        self.assertIsNone(import_cycle(ROOT))

    def test_a_circle_that_only_a_type_checker_would_follow_is_found(self):
        package = Path(self.enterContext(tempfile.TemporaryDirectory()), "lightkeeper")
        package.mkdir()
        (package / "a.py").write_text("from . import b")
        (package / "b.py").write_text("if TYPE_CHECKING:\n    from lightkeeper.a import A")
        self.assertRegex(import_cycle(package.parent), r"^(lightkeeper.[ab]) imports lightkeeper.[ab] imports \1$")

    def test_each_part_imports_only_what_the_table_allows(self):
        allowed = allowed_imports()
        wrong = []
        for file in sorted(ROOT.glob("lightkeeper*/**/*.py")):
            steps = file.relative_to(ROOT).with_suffix("").parts
            if steps != ("lightkeeper", "__init__"):
                mine = allowed[part_of(".".join(steps))]
                modules = imported_modules(file, ".".join(steps[:-1]))
                wrong += [f"{file} imports {module}" for module in modules if part_of(module) not in {None, *mine}]
        self.assertEqual(wrong, [])

    def test_the_public_names_load_only_the_standard_library(self):
        code = (
            "import sys; before = set(sys.modules)\n"
            + "".join(f"from {package} import *\n" for package in PUBLIC)
            + "print(*set(sys.modules) - before)"
        )
        loaded = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True)
        modules = loaded.stdout.split()
        packages = {module.partition(".")[0] for module in modules if not module.startswith("_")}
        self.assertEqual(packages - sys.stdlib_module_names, {"lightkeeper", "lightkeeper_doubles"})
        self.assertEqual({"live", "provision"} & set(map(part_of, modules)), set())
