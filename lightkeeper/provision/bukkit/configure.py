"""Making a work folder ready for a start: our options merged with the overlay's, and the agent put first."""

import json
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import javaproperties
import yaml

from lightkeeper.provision.bukkit.descriptor import plugin_names
from lightkeeper.provision.bukkit.layout import Layout
from lightkeeper.provision.bukkit.options import DEBUG_SECONDS, FileOptions, options
from lightkeeper.provision.files import replace_text
from lightkeeper.provision.plugins import AGENT_JAR
from lightkeeper.settings import Settings
from lightkeeper.values.changes import ConfigChange
from lightkeeper.values.errors import SettingsError
from lightkeeper.values.suspicion import warn

_MOST_BYTES = 1 << 20


def configure(folder: Path, base: Path | None, layout: Layout, port: int, settings: Settings) -> list[str]:
    """Write the server's settings in `folder`, and return the end of its java command line.

    `base` is where its launcher has unpacked it, if it has one. Call this before each start.
    Raises SettingsError for an overlay that is unreadable or that bots could not join under.
    """
    for name, wanted in options(layout.flavour, port, debug=settings.debug).items():
        _merge(folder, name, wanted)
    _load_agent_first(folder / "plugins")
    if layout.flavour == "glowstone":
        # It would add to the last start's log, where the agent looks for why a plugin failed.
        (folder / "logs" / "latest.log").unlink(missing_ok=True)
        return ["-jar", str(layout.jar)]
    if settings.accept_eula:
        replace_text(folder / "eula.txt", "eula=true\n")
    properties = [f"bundlerRepoDir={base}"] if base else []
    if layout.flavour == "spigot":
        # Otherwise a build that is some days old waits 20 seconds.
        properties.append("IReallyKnowWhatIAmDoingISwear=true")
    else:
        properties += ["paper.disableStartupVersionCheck=true", "paper.disableMigrationDelay=true"]
        if settings.debug:
            properties += ["disable.watchdog=true", f"paper.playerconnection.keepalive={DEBUG_SECONDS}"]
    return [*(f"-D{each}" for each in properties), "-jar", str(layout.jar), "--nogui", "--nojline"]


def check_options(layout: Layout, folder: Path, changes: Sequence[ConfigChange]) -> None:
    """Warn of what an overlay undoes that tests depend on, unless `changes` set it, and refuse changes to no effect."""
    for name, wanted in options(layout.flavour, 0, debug=False).items():
        changed = {change.key for change in changes if change.file == name}
        if fixed := sorted(changed & wanted.forced.keys()):
            raise SettingsError(f"config sets {fixed[0]} in {name}, which LightKeeper must set itself. Remove it.")
        tree = read_options(folder, name) if wanted.needed else {}
        undone = {
            key: value
            for key in wanted.needed
            if key not in changed
            and (value := _value_at(tree, key)) is not None
            and _comparable(value) != _comparable(wanted.defaults[key])
        }
        if undone:
            lines = "".join(f"\n  {key} is {value}, so {wanted.needed[key]}" for key, value in undone.items())
            usual = "".join(f"\n  {key} = {json.dumps(wanted.defaults[key])}" for key in undone)
            warn(
                f"the overlay's {name} undoes options that tests depend on:{lines}\n"
                "To get them back, add this to the settings. To keep a value, write it there instead."
                f'\n  [config."{name}"]{usual}'
            )


def _value_at(tree: Any, path: str) -> object:
    for key in path.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def _comparable(value: object) -> str:
    return str(value).strip().lower().removeprefix("minecraft:")


def _merge(folder: Path, name: str, wanted: FileOptions) -> None:
    file = folder / name
    is_yaml = file.suffix == ".yml"
    tree = read_options(folder, name)

    def section_of(path: str) -> tuple[dict[Any, Any], str]:
        *parents, key = path.split(".") if is_yaml else [path]
        section = tree
        for parent in parents:
            if section.get(parent) is None:
                section[parent] = {}
            section = section[parent]
            if not isinstance(section, dict):
                raise SettingsError(f"`{parent}` in the overlay's {name} must be a section, not {section!r}.")
        return section, key

    for path, reason in wanted.refused.items():
        section, key = section_of(path)
        if str(section.get(key)).strip().lower() == "true":
            raise SettingsError(
                f"the overlay's {name} turns on {path}, but {reason}. Set it to false, there or in `config`."
            )
        section[key] = False
    for path, value in wanted.defaults.items():
        section, key = section_of(path)
        section.setdefault(key, value)
    for path, value in wanted.forced.items():
        section, key = section_of(path)
        section[key] = value

    file.parent.mkdir(parents=True, exist_ok=True)
    if is_yaml:
        replace_text(file, yaml.safe_dump(tree, sort_keys=False))
    else:
        texts = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in tree.items()}
        replace_text(file, javaproperties.dumps(texts, timestamp=False))


def read_options(folder: Path, name: str) -> dict[Any, Any]:
    """What a YAML or properties file in a work folder holds. A missing file holds nothing."""
    file = folder / name
    if not file.exists():
        return {}
    if file.stat().st_size > _MOST_BYTES:
        raise SettingsError(f"the overlay's {name} is larger than {_MOST_BYTES >> 20} MiB, the limit for it.")
    try:
        text = file.read_text(encoding="utf-8-sig")
        tree = yaml.safe_load(text) if file.suffix == ".yml" else javaproperties.loads(text)
    except UnicodeDecodeError as error:
        raise SettingsError(f"the overlay's {name} is not UTF-8 text: {error}. Save it as UTF-8.") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise SettingsError(f"the overlay's {name} cannot be read. Correct it:\n{error}") from error
    if not isinstance(tree, dict | None):
        raise SettingsError(f"the overlay's {name} must hold `name: value` lines, not a {type(tree).__name__}.")
    return tree or {}


def _load_agent_first(plugins: Path) -> None:
    """Bukkit has no "before all", so the agent's plugin.yml has to name each plugin."""
    agent = plugins / AGENT_JAR
    with zipfile.ZipFile(agent) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    names = {name for jar in plugins.glob("*.jar") if jar != agent for name in plugin_names(jar)}
    descriptor = yaml.safe_load(entries["plugin.yml"]) | {"loadbefore": sorted(names)}
    entries["plugin.yml"] = yaml.safe_dump(descriptor).encode()
    agent.unlink()
    with zipfile.ZipFile(agent, "w") as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
