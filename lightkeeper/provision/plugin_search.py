"""Finding the plugin in a project that has no settings yet."""

import glob
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lightkeeper.provision import plugins
from lightkeeper.provision.bukkit.descriptor import plugin_names
from lightkeeper.settings import PathPlugin, Settings
from lightkeeper.settings.model import Family
from lightkeeper.values.errors import ProvisionError

_OUTPUT_FOLDERS = ("build/libs", "target", "*/build/libs", "*/target", "out/artifacts/*", "dist", ".")
_BUILD_FILES = {"pom.xml": "target/*.jar", "build.gradle": "build/libs/*.jar", "build.gradle.kts": "build/libs/*.jar"}
_SHADED = r"(?:-all|-shaded|-shadow|-jar-with-dependencies)"


@dataclass(frozen=True)
class FoundPlugin:
    """A `plugins` entry to be, as `key = location`. It is not `ready` while its jar has yet to be built."""

    family: Family
    key: Literal["path", "source"]
    location: str
    name: str | None = None
    ready: bool = True


def find_plugin(root: Path) -> FoundPlugin | None:
    """The plugin that a build left in `root`, else the one that its sources describe."""
    for folder in _OUTPUT_FOLDERS:
        jars = [jar for jar in root.glob(f"{folder}/*.jar") if not plugins.is_secondary_jar(jar)]
        # A shaded jar has the libraries that the thin one beside it lacks.
        jars.sort(key=lambda jar: (bool(re.search(rf"{_SHADED}\.jar$", jar.name)), jar.stat().st_mtime), reverse=True)
        for jar in jars:
            with suppress(ProvisionError):
                return describe_jar(jar, root)
    return _unbuilt_plugin(root)


def describe_jar(jar: Path, root: Path) -> FoundPlugin:
    if not jar.is_file():
        raise ProvisionError(f"{jar} is not a file. Build the plugin, and name its jar.")
    if not (families := plugins.jar_families(jar)):
        raise ProvisionError(f"{jar} has no plugin.yml and provides no Runnable, so it is not a plugin.")
    # Bukkit registers a name with underscores for its spaces. Paper prefers its own descriptor, which comes last.
    names = [name.replace(" ", "_") for name in plugin_names(jar)]
    return FoundPlugin(families[0], "path", _pattern_for(jar.absolute(), root), names[-1] if names else None)


def _pattern_for(jar: Path, root: Path) -> str:
    """A glob that will also match the next version of `jar`, unless that would match another file today."""
    exact = Path(os.path.relpath(jar, root))
    if versioned := re.fullmatch(rf"(.+?-)v?\d.*?({_SHADED}?\.jar)", jar.name):
        pattern = f"{glob.escape(exact.with_name(versioned[1]).as_posix())}*{versioned[2]}"
        with suppress(ProvisionError):
            if plugins.local_jar(PathPlugin(pattern), Settings(root=root)).samefile(jar):
                return pattern
    return exact.as_posix()


def _unbuilt_plugin(root: Path) -> FoundPlugin | None:
    resources = root / "src" / "main" / "resources"
    for family, descriptors in plugins.DESCRIPTORS.items():
        if any((resources / name).is_file() for name in descriptors):
            for build_file, output in _BUILD_FILES.items():
                if (root / build_file).is_file():
                    return FoundPlugin(family, "path", output, ready=False)
            return FoundPlugin(family, "source", ".")
    return None
