"""The keys of the settings file, their overrides in the environment, and the rules between them."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lightkeeper.settings import entries
from lightkeeper.settings.kinds import (
    COMMAND,
    FLAG,
    PATH,
    SECONDS,
    SEED,
    TEXT,
    URL_PATTERN,
    Kind,
    Place,
    check_table,
    choice,
    integer,
    list_of,
    matching,
)
from lightkeeper.settings.model import FAMILIES, LATEST_SUPPORTED, OUTPUT_KEYS, Settings

_BASE_URL = matching(URL_PATTERN, "an http or https address", lambda url: url.rstrip("/"))
_REPOSITORY = matching(f"central|{URL_PATTERN}", '"central" or an http or https address', lambda url: url.rstrip("/"))
_DOWNLOADED = ("paper", "spigot")

KEYS: dict[str, Kind] = {
    "server": choice("minestom", "paper", "spigot", "jar", "fake"),
    "jar": PATH,
    "version": matching(
        rf"{LATEST_SUPPORTED}|\d+(\.\d+)+[a-z]?(-[\w.-]+)?", f'an exact version or "{LATEST_SUPPORTED}"'
    ),
    "build": integer(1),
    "accept_eula": FLAG,
    "build_command": COMMAND,
    "overlay": PATH,
    "config": entries.CONFIG,
    "application": entries.APPLICATION,
    "plugins": entries.PLUGINS,
    "mcdr_plugins": list_of(PATH),
    "worlds": entries.WORLDS,
    "services": entries.SERVICES,
    "sprint": choice("all", "waits", "off"),
    "strict": FLAG,
    "boot_ahead": FLAG,
    "allow_errors": list_of(TEXT),
    "diagnostics": choice("on-failure", "always", "off"),
    "seed": SEED,
    "skip": FLAG,
    "java_home": PATH,
    "download_jdk": FLAG,
    "heap_mb": integer(64),
    "jvm_args": list_of(matching(r"-(?!.*\$\{).+", 'one JVM option, such as "-Dkey=value", with no ${placeholder}')),
    "aot_cache": FLAG,
    "instrument": FLAG,
    "debug": FLAG,
    "debug_port": integer(1, 65535),
    "coverage": FLAG,
    "start_timeout": SECONDS,
    "stop_timeout": SECONDS,
    "request_timeout": SECONDS,
    "join_timeout": SECONDS,
    "download_timeout": SECONDS,
    "build_timeout": SECONDS,
    "start_attempts": integer(1),
    "diagnostics_directory": PATH,
    "work_directory": PATH,
    "manifest": PATH,
    "cache_directory": PATH,
    "cache_expiry_days": integer(1),
    "prune_cache": FLAG,
    "offline": FLAG,
    "user_agent": matching(r"[ -~]+", 'plain ASCII, such as "shop-tests (you@example.org)"'),
    "paper_url": _BASE_URL,
    "spigot_url": _BASE_URL,
    "modrinth_url": _BASE_URL,
    "adoptium_url": _BASE_URL,
    "maven_repositories": list_of(_REPOSITORY),
}


def parse(
    table: object, root: Path, *, file: Path | None = None, environment: Mapping[str, str] | None = None
) -> Settings:
    """Check a settings table, whose paths are relative to `root`, and apply the overrides in `environment`.

    It does not look at the files that the table names: a plugin's jar may not have been built yet.
    """
    place = Place(str(file or "the settings"), root)
    if isinstance(table, dict) and re.search(r"\.jar$|^glowstone$", str(table.get("server")), re.IGNORECASE):
        raise place.at("server").error('cannot name a jar of your own. In its place, write jar = "server.jar".')
    written = check_table(table, KEYS, place)
    if "jar" in written and written.setdefault("server", "jar") != "jar":
        raise place.error(f'has both server = "{written["server"]}" and a jar. Remove one of the two.')
    values = _override(written, _read_environment(environment or {}))

    server = values.setdefault("server", "minestom")
    if server == "jar" and "jar" not in values:
        raise place.error('the server is "jar", but no jar is named. Set jar = "server.jar", or LIGHTKEEPER_JAR.')
    if "build" in values and server != "paper":
        raise place.at("build").error(f"chooses a build of Paper, but the server is {server}. Remove it.")
    family = FAMILIES.get(server)
    if "application" in values and family == "bukkit":
        raise place.at("application").error(f"runs on Minestom, but the server is {server}. Remove one of the two.")
    if "application" in values and not values.get("instrument", True):
        raise place.at("application").error("needs the Java agent to attach to it. Remove instrument = false.")
    values["plugins"] = tuple(entry for entry, only_on in values.get("plugins", ()) if only_on in (None, family))
    values.setdefault("sprint", "waits" if family == "bukkit" else "all")
    for key in OUTPUT_KEYS:
        values.setdefault(key, root / getattr(Settings, key))
    return Settings(file=file, root=root, **values)


def _read_environment(environment: Mapping[str, str]) -> dict[str, Any]:
    values = {}
    for key, kind in KEYS.items():
        variable = f"LIGHTKEEPER_{key.upper()}"
        # CI systems set a variable to nothing when a matrix entry lacks it.
        if text := environment.get(variable, "").strip():
            place = Place("the environment", Path.cwd(), variable)
            if kind.from_text is None:
                raise place.error(f"cannot be used, because {key} is a list or a table. Set it in the settings file.")
            values[key] = kind.check(kind.from_text(text), place)
    if "jar" in values:
        values.setdefault("server", "jar")
    return values


def _override(written: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    """Apply `overrides`, dropping what the file says about a server or version that they replace."""
    changed = {key for key, value in overrides.items() if written.get(key) != value}
    values = written | overrides
    server = values.get("server")
    stale = set()
    if changed & {"server", "version"}:
        stale.add("build")
    if "server" in changed and not (server in _DOWNLOADED and written.get("server") != "minestom"):
        stale.add("version")
    if server != "jar":
        values.pop("jar", None)
    return {key: value for key, value in values.items() if key in overrides or key not in stale}
