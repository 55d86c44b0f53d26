"""`lightkeeper init`."""

import argparse
import json
from pathlib import Path
from typing import TYPE_CHECKING

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.settings import FILE_NAME, LATEST_SUPPORTED
from lightkeeper.settings.discovery import file_in
from lightkeeper.values.errors import ProvisionError

if TYPE_CHECKING:
    from lightkeeper.provision.plugin_search import FoundPlugin

_TEST = """\
from lightkeeper import LightkeeperTestCase, assert_that


class PluginTest(LightkeeperTestCase):
    def test_the_server_boots_cleanly(self):
        assert_that(self.server).booted_cleanly()

    def test_a_player_can_join(self):
        # This fails if the plugin does not load, or if the server logs an error meanwhile.
        player = self.bots.join()

        player.give("diamond")

        assert_that(player).has_item_in_inventory("diamond")
"""
_TEST_OF_NAME = """
    def test_the_plugin_is_enabled(self):
        self.assertTrue(self.server.plugin({name}).is_enabled)
"""
_STRICT = """\
# A suspicious result, or an error while the server boots, fails the run.
strict = true
"""
_PAPER = """\
# For a server jar of your own, replace these two lines with jar = "server.jar".
server = "paper"
version = "{version}"
# Paper runs only under Mojang's EULA: https://aka.ms/MinecraftEULA
accept_eula = {accepted}
# PaperMC asks for a contact with each download.
# user_agent = "your-project (you@example.org)"
"""


def register(subparsers: Subparsers) -> None:
    summary = "write the settings and a first test for the plugin in this folder, overwriting nothing"
    parser = subparsers.add_parser("init", help=summary, description=summary)
    parser.add_argument(
        "--plugin",
        type=Path,
        metavar="JAR",
        help="the jar of the plugin or application, or an MCDReforged or Python plugin, if it is not found by itself",
    )
    parser.add_argument("--accept-eula", action="store_true", help="accept Mojang's EULA, which Paper needs")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision import plugin_search
    from lightkeeper.provision.files import disk_errors
    from lightkeeper.runner.commands import init_mcdr, init_python

    root = Path.cwd()
    plugin, steps, test = None, [], None
    with disk_errors(f"set up {root}"):
        if existing := file_in(root):
            print(f"Kept {existing.name}")
        elif mcdr_plugins := init_mcdr.find(root, args.plugin):
            print(f"Found for MCDReforged: {', '.join(each.id for each in mcdr_plugins)}")
            _create(root, FILE_NAME, init_mcdr.settings(mcdr_plugins))
            steps, test = init_mcdr.steps(mcdr_plugins), init_mcdr.first_test(mcdr_plugins)
        elif (python := init_python.find(root, args.plugin)) and (args.plugin or not plugin_search.find_plugins(root)):
            print(init_python.report(python))
            _create(root, FILE_NAME, init_python.SETTINGS)
            steps, test = init_python.steps(python[0]), init_python.first_test(python[0])
        else:
            found = [plugin_search.describe_jar(args.plugin, root)] if args.plugin else plugin_search.find_plugins(root)
            plugin = found[0] if found else None
            print(_report(found))
            _create(root, FILE_NAME, _STRICT + _settings(plugin, accept_eula=args.accept_eula))
            steps = _steps(plugin, accept_eula=args.accept_eula)

        tests = root / "tests"
        if tests.exists() and not tests.is_dir():
            raise ProvisionError(f"{tests} is a file, so the first test has no place. Rename it, and run init again.")
        # unittest finds tests only in a package. Where there are tests already, their layout is not ours to change.
        if not any(tests.rglob("*.py")):
            _create(root, "tests/__init__.py", "")
        named = _TEST_OF_NAME.format(name=_quoted(plugin.name)) if plugin and plugin.name else ""
        _create(root, "tests/test_plugin.py", test or _TEST + named)

    print("\nNext:")
    for step in (*steps, "Run the tests: lightkeeper test"):
        print(f"  {step}")
    return 0


def _report(found: "list[FoundPlugin]") -> str:
    if not found:
        return "Found no plugin."
    chosen, *others = found
    kind = "application" if chosen.is_application else "plugin"
    report = f"Found a {chosen.family.title()} {kind}: {chosen.main or chosen.location}"
    if others:
        report += f"\nTo test another, change its path in {FILE_NAME}. The project also makes:"
    return "\n  ".join([report, *(each.location for each in others)])


def _settings(plugin: "FoundPlugin | None", *, accept_eula: bool) -> str:
    if plugin is None:
        return 'server = "minestom"\n# plugins = [{ path = "build/libs/my-plugin-*.jar" }]\n'
    paper = _PAPER.format(version=LATEST_SUPPORTED, accepted=str(accept_eula).lower())
    server = paper if plugin.family == "bukkit" else 'server = "minestom"\n'
    if command := plugin.build_command:
        # Whoever has built the jar already has their own way to do so.
        server += f"\n# Builds once before the tests.\n{'# ' * plugin.ready}build_command = {_quoted(command)}\n"
    entry = f"{plugin.key} = {_quoted(plugin.location)}" + (f", main = {_quoted(plugin.main)}" if plugin.main else "")
    if plugin.libraries:
        entry += f", libraries = [{', '.join(map(_quoted, plugin.libraries))}]"
    if plugin.is_application:
        return f"{server}\napplication = {{ {entry} }}\n"
    return f"{server}\nplugins = [\n  {{ {entry} }},\n]\n"


def _steps(plugin: "FoundPlugin | None", *, accept_eula: bool) -> list[str]:
    if plugin is None:
        return [f"List your jar in {FILE_NAME}, or your Python plugin in the test: plugins = [my_plugin]"]
    steps = []
    gathers_libraries = plugin.main and plugin.build_command
    if not plugin.ready and not gathers_libraries:
        by_itself = ", or let the first run do so" if plugin.build_command else ""
        steps.append(f"Build the {'application' if plugin.is_application else 'plugin'}{by_itself}.")
        steps.append(f"Its jar should then match {plugin.location}. If not, correct that path in {FILE_NAME}.")
    if plugin.needs:
        steps.append(f"Add the plugins that it depends on to {FILE_NAME}: {', '.join(plugin.needs)}.")
    if plugin.is_application and not gathers_libraries:
        steps.append("If it needs libraries that it does not hold, other than Minestom, list them as its `libraries`.")
    if plugin.family == "bukkit" and not accept_eula:
        steps.append(f"Read https://aka.ms/MinecraftEULA and, if you agree, set accept_eula = true in {FILE_NAME}.")
    if plugin.family == "bukkit":
        steps.append(f"Give PaperMC a contact for its downloads: set user_agent in {FILE_NAME}.")
    return steps


def _quoted(text: str) -> str:
    """A string literal that TOML and Python both read as `text`."""
    return json.dumps(text, ensure_ascii=False)


def _create(root: Path, name: str, text: str) -> None:
    (root / name).parent.mkdir(exist_ok=True)
    try:
        with (root / name).open("x", encoding="utf-8") as stream:
            stream.write(text)
    except FileExistsError:
        print(f"Kept {name}")
    else:
        print(f"Wrote {name}")
