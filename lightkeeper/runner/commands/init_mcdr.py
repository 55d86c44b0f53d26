"""What `lightkeeper init` writes for an MCDReforged plugin."""

import ast
import importlib.util
import json
import re
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lightkeeper.runner.commands.init_python import SETTINGS
from lightkeeper.values.errors import ProvisionError

_METADATA_FILE = "mcdreforged.plugin.json"
_PACKED = (".mcdr", ".pyz")
_SETTINGS = SETTINGS + "\nmcdr_plugins = [{locations}]\n"
_TEST = """\
from lightkeeper import LightkeeperTestCase, assert_that


class PluginTest(LightkeeperTestCase):
    def test_a_player_can_ask_for_help(self):
        # This fails if a plugin does not load, raises, or sends a command that the console does not know.
        player = self.bots.join()

        player.chat("!!help")
        self.server.wait_until_idle()

        assert_that(player).received_message("!!MCDR")

    def test_the_plugin_survives_a_reload(self):
        self.server.mcdr.reload({id})

        self.assertTrue(self.server.plugin({id}).is_enabled)
"""


@dataclass(frozen=True)
class McdrPlugin:
    location: str
    id: str
    dependencies: tuple[str, ...]
    has_requirements: bool


def find(root: Path, named: Path | None) -> list[McdrPlugin]:
    """Return the named plugin, or else those in a project or in an MCDReforged folder. A source hides its builds."""
    if named:
        return list(filter(None, [_describe(root / named, root)]))
    for patterns in ("", "*/ *.py src/*.py plugins/*", "*.mcdr *.pyz"):
        paths = sorted({path for pattern in patterns.split() for path in root.glob(pattern)}) if patterns else [root]
        if found := [plugin for path in paths if (plugin := _describe(path, root))]:
            return found
    return []


def settings(plugins: list[McdrPlugin]) -> str:
    """Return the text of the settings file."""
    return _SETTINGS.format(locations=", ".join(json.dumps(each.location, ensure_ascii=False) for each in plugins))


def first_test(plugins: list[McdrPlugin]) -> str:
    """Return the text of a test module."""
    return _TEST.format(id=json.dumps(plugins[0].id))


def steps(plugins: list[McdrPlugin]) -> list[str]:
    """Return what is left for the user to do."""
    todo = [] if importlib.util.find_spec("mcdreforged") else ["Install MCDReforged: pip install mcdreforged"]
    provided = {"mcdreforged", "python", *(each.id for each in plugins)}
    for plugin in plugins:
        if plugin.has_requirements:
            todo.append(f"Install its requirements: pip install -r {Path(plugin.location, 'requirements.txt')}")
        todo += [f"Add the plugin {name} to mcdr_plugins." for name in plugin.dependencies if name not in provided]
        if plugin.location == ".":
            todo.append("Deploy it with `mcdreforged pack`: MCDReforged refuses a plugin's folder that holds tests.")
    return todo


def _describe(path: Path, root: Path) -> McdrPlugin | None:
    try:
        metadata = _metadata(path)
    except ValueError as error:
        raise ProvisionError(f"the {_METADATA_FILE} of {path} is not valid JSON: {error}. Correct it.") from None
    if metadata is None:
        return None
    if not isinstance(metadata, dict) or not isinstance(metadata.get("id"), str):
        raise ProvisionError(f'the metadata of the MCDReforged plugin {path} has no "id". Add one.')
    location = path.relative_to(root).as_posix() if path.is_relative_to(root) else path.as_posix()
    needs = tuple(metadata.get("dependencies") or ())
    return McdrPlugin(location, metadata["id"], needs, (path / "requirements.txt").is_file())


def _metadata(path: Path) -> object:
    if (path / _METADATA_FILE).is_file():
        return json.loads((path / _METADATA_FILE).read_bytes())
    if path.suffix in _PACKED and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return json.loads(archive.read(_METADATA_FILE)) if _METADATA_FILE in archive.namelist() else None
    if path.suffix == ".py" and path.is_file():
        return _single_file_metadata(path)
    return None


def _single_file_metadata(path: Path) -> dict[str, object] | None:
    """Read the file without running it. MCDReforged takes the id from the file's name if the file gives none."""
    source = path.read_bytes()
    if not re.search(rb"^(PLUGIN_METADATA\b|(async )?def on_(load|info|user_info)\(server\b)", source, re.MULTILINE):
        return None
    metadata: dict[str, object] = {"id": re.sub(r"[^a-z0-9]", "_", path.stem.lower())}
    with suppress(SyntaxError):  # The first test will show it.
        for node in ast.parse(source).body:
            if isinstance(node, ast.Assign | ast.AnnAssign) and ast.unparse(node).startswith("PLUGIN_METADATA"):
                for key, value in zip(getattr(node.value, "keys", ()), getattr(node.value, "values", ()), strict=True):
                    with suppress(ValueError):  # A value may be computed.
                        metadata[ast.literal_eval(key)] = ast.literal_eval(value)
    return metadata
