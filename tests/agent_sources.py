"""Which folders of the agent's sources are compiled together, as provisioning chooses them."""

from pathlib import Path

from lightkeeper.provision.bukkit.layout import Layout
from lightkeeper.provision.minestom_versions import RELEASES
from lightkeeper.provision.server import AGENT_SOURCES

ROOT = AGENT_SOURCES
SHARED = ("instrument", "core")


def _bukkit(server, version):
    return [f"bukkit/{name}" for name in Layout(Path(), server, version, 21, False, ()).source_sets]


MINESTOM = {
    f"minestom-{release.source_set}": ["minestom", f"minestom-versions/{release.source_set}"] for release in RELEASES
}
# By the names of their profiles in java/bukkit/pom.xml.
BUKKIT = {
    "paper": _bukkit("paper", "1.21.11"),
    "paper-1.21.4": _bukkit("paper", "1.21.4"),
    "spigot": _bukkit("spigot", "1.21.4"),
    "glowstone": _bukkit("glowstone", "1.12.2"),
}
