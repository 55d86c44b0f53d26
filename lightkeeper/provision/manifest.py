"""The runtime manifest: a JSON record of what was prepared, for tests and build scripts to read."""

import json
from pathlib import Path

from lightkeeper.provision import folders
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.files import disk_errors, replace_text
from lightkeeper.provision.runtime import Runtime
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError

_FORMAT_KEY = "lightkeeper_manifest"


def write(runtime: Runtime) -> None:
    settings, jdk = runtime.settings, runtime.server.compiler.jdk
    if settings.manifest.exists() and not _is_ours(settings.manifest):
        raise ProvisionError(
            f"{settings.manifest} is not a manifest, so it was left alone. Set manifest to a new path."
        )
    cache = Cache(settings)
    document = {
        _FORMAT_KEY: 1,
        "settings": settings.file,
        "server": {"kind": runtime.kind, "version": runtime.version, "build": runtime.server.build},
        "java": {"home": jdk.home, "version": jdk.version, "heap_mb": settings.heap_mb, "jvm_args": settings.jvm_args},
        "class_path": runtime.server.compiler.class_path,
        "agent": runtime.server.agent.jar,
        "plugins": [{"name": jar.name, "file": jar.file, "sha256": cache.sha256(jar.file)} for jar in runtime.plugins],
        "worlds": [vars(world) for world in settings.worlds],
        "overlay": settings.overlay,
        "work_directory": folders.parent(settings),
    }
    with disk_errors(f"write {settings.manifest}"):
        folders.make_parent(settings.manifest.parent, settings)
        replace_text(settings.manifest, json.dumps(document, indent=2, default=str) + "\n")


def remove(settings: Settings) -> bool:
    """Delete the manifest, and say whether there was one. Another kind of file in its place is left alone."""
    if not _is_ours(settings.manifest):
        return False
    with disk_errors(f"delete {settings.manifest}"):
        settings.manifest.unlink(missing_ok=True)
    return True


def _is_ours(file: Path) -> bool:
    try:
        document = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(document, dict) and _FORMAT_KEY in document
