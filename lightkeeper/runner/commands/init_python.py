"""What `lightkeeper init` writes for a Python plugin that takes a `Platform`."""

import keyword
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.plugin.discovery import plugins_in

SETTINGS = """\
# The fake server needs no Java. For real bots on a real server, run: lightkeeper test --server minestom
server = "fake"
strict = true
"""
_TEST = """\
from lightkeeper import LightkeeperTestCase, assert_that

from {module} import {name}


class PluginTest(LightkeeperTestCase):
    plugins = [{name}]

    def test_a_player_can_join(self):
        # This fails if the plugin raises as it loads, as the player joins or leaves, or as it unloads.
        assert_that(self.bots.join()).is_online()
"""
_NOT_THE_PROJECT = ("test", "conftest", "build", "doc", "example")


@dataclass(frozen=True)
class PythonPlugin:
    module: str
    name: str
    is_under_src: bool


def find(root: Path, named: Path | None) -> list[PythonPlugin]:
    """Return the plugins in the named file, or else in the project's modules and packages, the likeliest first."""
    if named:
        files = [(root / named).resolve()] if named.suffix == ".py" else []
    else:
        files = [file for pattern in ("*.py", "*/*.py", "src/*/*.py") for file in sorted(root.glob(pattern))]
    found = []
    for file in (each for each in files if each.is_relative_to(root)):
        parts = file.relative_to(root).with_suffix("").parts
        is_under_src = len(parts) > 1 and parts[0] == "src"
        names = [part for part in parts[is_under_src:] if part != "__init__"]
        is_importable = names and all(name.isidentifier() and not keyword.iskeyword(name) for name in names)
        if is_importable and (
            named or not any(name.partition("_")[0].removesuffix("s") in _NOT_THE_PROJECT for name in names)
        ):
            found += [PythonPlugin(".".join(names), name, is_under_src) for name in plugins_in(file)]
    # A helper may take a Platform too. The plugin usually has its module's name.
    return sorted(found, key=lambda each: each.name.lower() not in each.module.lower().split("."))


def report(plugins: list[PythonPlugin]) -> str:
    """Return the lines that say what was found."""
    chosen, *others = (f"{each.module}.{each.name}" for each in plugins)
    more = f"\nTo test another, list it as `plugins` in the test. These take a Platform too: {', '.join(others)}"
    return f"Found a Python plugin: {chosen}{more if others else ''}"


def first_test(plugin: PythonPlugin) -> str:
    """Return the text of a test module."""
    return _TEST.format(module=plugin.module, name=plugin.name)


def steps(plugin: PythonPlugin) -> list[str]:
    """Return what is left for the user to do."""
    return ["Make it importable: pip install -e ."] if plugin.is_under_src else []
