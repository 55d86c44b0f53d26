"""Recording the coverage of the Java plugins or the application under test, with JaCoCo's agent."""

import shutil
from pathlib import Path

from lightkeeper.provision import archives, folders, maven
from lightkeeper.provision.application import Application
from lightkeeper.provision.plugins import PluginJar
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import PathPlugin, Settings, SourcePlugin

_PREFIX = "lightkeeper-"
_LOADED = "lightkeeper-classes"


def agent_jar(downloads: Downloads) -> Path:
    return maven.fetch(maven.shipped("jacoco-agent"), downloads)[0]


def agent_option(
    jar: Path, settings: Settings, folder: Path, plugins: tuple[PluginJar, ...], application: Application | None
) -> str:
    """The JVM option that appends one server's data to a file that outlives its restarts and its folder."""
    data = _data_directory(settings)
    folders.make_parent(data, settings)
    # Instrumenting only the user's code keeps the boot quick.
    classes = [name for plugin in under_test(plugins) for name in _classes(plugin.file)]
    classes += filter(is_class, application.own_classes() if application else ())
    packages = {name.rpartition("/")[0] for name in classes}
    includes = ":".join(sorted(f"{package.replace('/', '.')}.*".removeprefix(".") for package in packages))
    files = f"classdumpdir={data / _LOADED},destfile={data / _PREFIX}{folder.name}.exec"
    return f"-javaagent:{jar}=append=true,includes={includes or '*'},{files}"


def reset(settings: Settings) -> None:
    """Forget what earlier runs covered."""
    for file in data_files(settings):
        file.unlink()
    shutil.rmtree(_data_directory(settings) / _LOADED, ignore_errors=True)


def as_loaded(settings: Settings, classes: dict[str, bytes]) -> dict[str, bytes]:
    """Class files by their paths in a jar, each replaced by what the server loaded under that name, if it did.

    JaCoCo knows a class by a checksum, and Paper and Spigot rewrite every class of a plugin before it sees them.
    """
    root = _data_directory(settings) / _LOADED
    versions: dict[str, list[bytes]] = {}
    for file in sorted(root.rglob("*.class")):
        name = file.relative_to(root).as_posix().rsplit(".", 2)[0]  # shop/Shop.<checksum>.class
        versions.setdefault(f"{name}.class", []).append(file.read_bytes())
    return {name: _nearest(content, versions.get(name, [content])) for name, content in classes.items()}


def _nearest(original: bytes, versions: list[bytes]) -> bytes:
    """There are several if a test has added another build of the plugin."""
    return min(versions, key=lambda version: (version != original, abs(len(version) - len(original))))


def _data_directory(settings: Settings) -> Path:
    return settings.root / ".lightkeeper" / "coverage-data"


def data_files(settings: Settings) -> list[Path]:
    return sorted(_data_directory(settings).glob(f"{_PREFIX}*.exec"))


def under_test(plugins: tuple[PluginJar, ...]) -> tuple[PluginJar, ...]:
    return tuple(plugin for plugin in plugins if isinstance(plugin.entry, PathPlugin | SourcePlugin)) or plugins


def _classes(jar: Path) -> list[str]:
    with archives.open_zip(jar) as archive:
        return list(filter(is_class, archive.namelist()))


def is_class(name: str) -> bool:
    # JaCoCo refuses the second copy of a class that a multi-release jar keeps under META-INF.
    return name.endswith(".class") and not name.startswith("META-INF/") and name != "module-info.class"
