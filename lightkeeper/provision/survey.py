"""Finding the plugin in a project that has no settings yet."""

import glob
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import yaml

from lightkeeper.provision import plugins
from lightkeeper.provision.archives import open_zip
from lightkeeper.settings import PathPlugin, Settings
from lightkeeper.settings.model import Family
from lightkeeper.values.errors import ProvisionError

_OUTPUT_FOLDERS = ("build/libs", "target", "*/build/libs", "*/target", "out/artifacts/*", "dist", ".")
_BUILD_FILES = {"pom.xml": "target/*.jar", "build.gradle": "build/libs/*.jar", "build.gradle.kts": "build/libs/*.jar"}
_SHADED = r"(?:-all|-shaded|-shadow|-jar-with-dependencies)"
_MAX_DESCRIPTOR_BYTES = 1 << 20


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
        jars = [jar for jar in root.glob(f"{folder}/*.jar") if not plugins.is_by_product(jar)]
        # A shaded jar has the libraries that the thin one beside it lacks.
        jars.sort(key=lambda jar: (bool(re.search(rf"{_SHADED}\.jar$", jar.name)), jar.stat().st_mtime), reverse=True)
        for jar in jars:
            with suppress(ProvisionError):
                return describe_jar(jar, root)
    return _unbuilt_plugin(root)


def describe_jar(jar: Path, root: Path) -> FoundPlugin:
    if not jar.is_file():
        raise ProvisionError(f"{jar} is not a file. Build the plugin, and name its jar.")
    with open_zip(jar) as archive:
        names = set(archive.namelist())
        families = plugins.families_of(names)
        if not families:
            raise ProvisionError(f"{jar} has no plugin.yml and provides no Runnable, so it is not a plugin.")
        name = None
        for descriptor in sorted(names.intersection(plugins.DESCRIPTORS["bukkit"]))[:1]:
            with archive.open(descriptor) as stream:
                name = _declared_name(stream.read(_MAX_DESCRIPTOR_BYTES))
    return FoundPlugin(families[0], "path", _pattern_for(jar.absolute(), root), name)


def _declared_name(descriptor: bytes) -> str | None:
    try:
        name = yaml.load(descriptor, yaml.BaseLoader)["name"]
    except (yaml.YAMLError, LookupError, TypeError):
        return None
    # Bukkit registers a name with underscores for its spaces.
    return name.replace(" ", "_") if isinstance(name, str) else None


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
