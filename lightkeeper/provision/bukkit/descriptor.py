"""What a Bukkit plugin says about itself."""

import zipfile
from contextlib import suppress
from pathlib import Path

import yaml

from lightkeeper.provision.plugins import DESCRIPTORS

_MOST_BYTES = 1 << 20


def plugin_names(jar: Path) -> list[str]:
    """What its descriptors call it. A broken jar has no name: the server will say what is wrong with it."""
    names = []
    for descriptor in DESCRIPTORS["bukkit"]:
        with (
            suppress(zipfile.BadZipFile, KeyError, TypeError, yaml.YAMLError),
            zipfile.ZipFile(jar) as archive,
            archive.open(descriptor) as stream,
        ):
            names.append(yaml.load(stream.read(_MOST_BYTES), yaml.BaseLoader)["name"])
    return [name for name in names if isinstance(name, str)]
