"""The options that bots and repeatable tests need, for each server and file. A path in a YAML file has dots."""

import json
from dataclasses import dataclass, field

from lightkeeper.provision.bukkit.layout import Flavour

_LOOPBACK = "127.0.0.1"
_MOST_PLAYERS = 1000
_VIEW_DISTANCE = 3
_STALL_SECONDS = 600
DEBUG_SECONDS = 86_400
_ONLINE = "bots have no Mojang account"
_PROXY = "bots connect directly, not through a proxy"
_FLOATING = "a bot that stands in the air is kicked"
_NOT_FLAT = "the main world is not flat"
_LAYERS = (("bedrock", 1), ("dirt", 2), ("grass_block", 1))
_FLAT = {
    "biome": "minecraft:plains",
    "structure_overrides": [],
    "layers": [{"block": f"minecraft:{block}", "height": height} for block, height in _LAYERS],
}


@dataclass(frozen=True)
class FileOptions:
    """An overlay wins over `defaults` and loses to `forced`. Those in `refused` must be off, for the reason given.

    `needed` says, for the defaults that tests depend on, what happens without each.
    """

    defaults: dict[str, object] = field(default_factory=dict)
    forced: dict[str, object] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    needed: dict[str, str] = field(default_factory=dict)


def options(flavour: Flavour, port: int, *, debug: bool) -> dict[str, FileOptions]:
    """By the path of each file in the server's folder."""
    files = {"plugins/bStats/config.yml": FileOptions({"enabled": False})}
    if flavour == "glowstone":
        return files | {"config/glowstone.yml": _glowstone(port)}
    files |= {"server.properties": _vanilla(port), "bukkit.yml": _BUKKIT, "spigot.yml": _spigot(debug)}
    if flavour == "spigot":
        return files | {"plugins/PluginMetrics/config.yml": FileOptions({"opt-out": True})}
    return files | {"config/paper-global.yml": _paper(debug), "config/paper-world-defaults.yml": _PAPER_WORLDS}


def _vanilla(port: int) -> FileOptions:
    return FileOptions(
        defaults={
            "enforce-secure-profile": False,
            "network-compression-threshold": -1,
            "max-players": _MOST_PLAYERS,
            "spawn-protection": 0,
            "white-list": False,
            # Bots have no gravity, so one may stand in the air.
            "allow-flight": True,
            # Spigot would tell each operator of each sprint.
            "broadcast-console-to-ops": False,
            "level-type": "minecraft:flat",
            "level-seed": 0,
            "generator-settings": json.dumps(_FLAT),
            "generate-structures": False,
            "allow-nether": False,
            "view-distance": _VIEW_DISTANCE,
            "simulation-distance": _VIEW_DISTANCE,
            "sync-chunk-writes": False,
        },
        forced={
            "server-ip": _LOOPBACK,
            "server-port": port,
            "enable-query": False,
            "enable-rcon": False,
            "management-server-enabled": False,
            "pause-when-empty-seconds": -1,
        },
        refused={"online-mode": _ONLINE},
        needed={
            "white-list": "bots cannot join",
            "enforce-secure-profile": "bots may be unable to chat",
            "max-players": "no more bots than that can join",
            "allow-flight": _FLOATING,
            "spawn-protection": "bots cannot build near the spawn once there is an operator",
            "level-type": _NOT_FLAT,
            "generator-settings": "the main world lacks the usual flat layers",
        },
    )


_BUKKIT = FileOptions(
    defaults={
        "settings.connection-throttle": -1,
        # Spigot reads it from 1.21.9, when it left server.properties.
        "settings.allow-nether": False,
        "settings.allow-end": False,
        "settings.warn-on-overload": False,
    },
    # World templates are copied there.
    forced={"settings.world-container": "."},
)


def _spigot(debug: bool) -> FileOptions:
    return FileOptions(
        # Every message starts with the empty text.
        defaults={
            "commands.spam-exclusions": [""],
            "commands.enable-spam-exclusions": True,
            "settings.timeout-time": _STALL_SECONDS,
        },
        forced={"settings.restart-on-crash": False} | ({"settings.timeout-time": DEBUG_SECONDS} if debug else {}),
        refused={"settings.bungeecord": _PROXY},
    )


def _paper(debug: bool) -> FileOptions:
    return FileOptions(
        defaults={
            "spam-limiter.tab-spam-limit": 1_000_000,
            "spam-limiter.incoming-packet-threshold": 0,
            # Paper reads no limit unless both of its numbers are there.
            "packet-limiter.all-packets.interval": 7.0,
            "packet-limiter.all-packets.max-packet-rate": -1.0,
            "chunk-loading-basic.player-max-chunk-send-rate": -1.0,
            "chunk-loading-basic.player-max-chunk-load-rate": -1.0,
            "misc.max-joins-per-tick": _MOST_PLAYERS,
            "misc.enable-nether": False,
            # Its early thread dump is logged as an error, which would fail a test on a slow machine.
            "watchdog.early-warning-delay": _STALL_SECONDS * 1000,
            "spark.enabled": False,
            "update-checker.enabled": False,
        },
        forced={"watchdog.early-warning-delay": DEBUG_SECONDS * 1000} if debug else {},
        refused={"proxies.velocity.enabled": _PROXY, "proxies.proxy-protocol": _PROXY},
    )


# Without that scan, a new End has no dragon, boss bar or exit portal.
_PAPER_WORLDS = FileOptions({"entities.spawning.scan-for-legacy-ender-dragon": False})


def _glowstone(port: int) -> FileOptions:
    return FileOptions(
        defaults={
            "server.max-players": _MOST_PLAYERS,
            "server.snooper-enabled": False,
            "game.allow-flight": True,
            "creatures.enable.monsters": False,
            "creatures.enable.animals": False,
            "advanced.connection-throttle": 0,
            "advanced.compression-threshold": -1,
            "world.level-type": "FLAT",
            "world.spawn-radius": 0,
            "world.view-distance": _VIEW_DISTANCE,
            "world.gen-structures": False,
            "world.allow-nether": False,
            "world.allow-end": False,
            "world.keep-spawn-loaded": False,
            # Otherwise it downloads database drivers and Log4j at each first start.
            "libraries.compatibility-bundle": "NONE",
        },
        forced={
            "server.ip": _LOOPBACK,
            "server.port": port,
            "server.log-file": "logs/latest.log",
            "console.use-jline": False,
            "console.log-date-format": "yyyy/MM/dd HH:mm:ss",
            "folders.plugins": "plugins",
            "folders.worlds": ".",
            "extras.query-enabled": False,
            "extras.rcon-enabled": False,
        },
        refused={"server.online-mode": _ONLINE, "advanced.proxy-support": _PROXY},
        needed={"game.allow-flight": _FLOATING, "world.level-type": _NOT_FLAT},
    )
