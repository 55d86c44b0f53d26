"""MCDReforged's `config.yml` for a test: its defaults, then the user's own file, then what must hold here."""

import json
from functools import cache
from importlib.resources import files

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ..values.errors import SettingsError

_FIXED = {
    "working_directory": "server",
    "start_command": "the server of the test",
    "handler": "vanilla_handler",
    "handler_detection": False,
    "encoding": "utf8",
    "decoding": "utf8",
    "plugin_directories": ["plugins"],
    "advanced_console": False,
    "disable_console_thread": True,
    "disable_console_color": True,
    "check_update": False,
    "telemetry": False,
}


@cache
def config_text(own: str, rcon_port: int, rcon_password: str) -> str:
    """Return the file's text. `own` is the user's file, or empty. RCON is on unless that file turns it off."""
    yaml = YAML(typ="safe")
    defaults = yaml.load((files("mcdreforged") / "resources" / "default_config.yml").read_text(encoding="utf-8"))
    try:
        given = yaml.load(own) or {}
    except YAMLError as error:
        raise SettingsError(f"mcdr/config.yml in the overlay is not valid YAML. Correct it:\n{error}") from None
    if not isinstance(given, dict) or not all(isinstance(given.get(key, {}), dict) for key in ("rcon", "debug")):
        raise SettingsError("mcdr/config.yml in the overlay must map keys to values, and so must its rcon and debug.")
    enable = given.get("rcon", {}).get("enable", True)
    rcon = {"enable": enable, "address": "127.0.0.1", "port": rcon_port, "password": rcon_password}
    debug = defaults["debug"] | given.get("debug", {})
    return json.dumps(defaults | given | _FIXED | {"rcon": rcon, "debug": debug}, indent=2, default=str)
