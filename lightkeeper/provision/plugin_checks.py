"""Whether a plugin's jar can load, and whether it is up to date, judged without running it."""

import codecs
import re
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lightkeeper.provision.archives import open_zip
from lightkeeper.settings import Settings
from lightkeeper.values.errors import ProvisionError
from lightkeeper.values.spelling import did_you_mean

SERVICES = "META-INF/services/java.lang.Runnable"

_MANIFEST = "META-INF/MANIFEST.MF"
_CLASS_MAGIC = b"\xca\xfe\xba\xbe"
_FIRST_MAJOR = 44
"""A class file's major version, less this, is the version of Java that it needs."""
_MOST_BYTES = 1 << 20
_SOURCE_SUFFIXES = {".java", ".kt"}
_CHECKOUT_SECONDS = 2
"""A checkout writes a committed jar and its sources in any order, this close together."""
_BUILD_FOLDERS = {"bin", "build", "dist", "libs", "out", "target"}


def providers(services: bytes) -> list[str]:
    """The classes that a services file lists."""
    lines = services.decode("utf-8-sig", errors="replace").splitlines()
    return [name for line in lines if (name := line.partition("#")[0].strip())]


def require_provider(plugin: str, classes: Sequence[str]) -> None:
    if not classes:
        raise ProvisionError(
            f"{plugin} has {SERVICES}, but that file names no class, so nothing would be loaded. "
            "Write the full name of the plugin's Runnable in it."
        )


def bukkit_descriptor(jar: Path, *, paper: bool) -> dict[str, Any]:
    """The descriptor that the server reads. Paper prefers its own."""
    import yaml

    with open_zip(jar) as archive:
        names = [name for name in ("paper-plugin.yml", "plugin.yml")[not paper :] if name in archive.namelist()]
        if not names:
            raise ProvisionError(f"{jar} has no plugin.yml, and only Paper reads paper-plugin.yml.")
        try:
            descriptor = yaml.load(_read(archive, names[0]).decode(errors="replace"), yaml.BaseLoader)
        except yaml.YAMLError as error:
            raise ProvisionError(f"{names[0]} in {jar} is not valid YAML: {error}") from None
    for key in ("name", "main"):
        if not isinstance(descriptor, dict) or not isinstance(descriptor.get(key), str) or not descriptor[key]:
            raise ProvisionError(f"{names[0]} in {jar} has no `{key}`, so the server will not load it. Add one.")
    return dict(descriptor)


def minestom_providers(jar: Path) -> list[str]:
    with open_zip(jar) as archive:
        if _MANIFEST in archive.namelist() and _read(archive, _MANIFEST).startswith(codecs.BOM_UTF8):
            raise ProvisionError(
                f"{_MANIFEST} in {jar} begins with a byte order mark, so Java would load no class from the jar. "
                "Save the manifest without one, and build again."
            )
        return providers(_read(archive, SERVICES)) if SERVICES in archive.namelist() else []


def check_main_class(jar: Path, main: str, class_path: Sequence[Path], java: int | None, *, required: bool) -> None:
    """Refuse a main class that Java `java` cannot load or, if it is `required`, that is in no jar of `class_path`."""
    entry = f"{main.replace('.', '/')}.class"
    for candidate in class_path:
        with open_zip(candidate) as archive, suppress(KeyError), archive.open(entry) as stream:
            header = stream.read(8)
            needed = int.from_bytes(header[6:]) - _FIRST_MAJOR
            if java is not None and header.startswith(_CLASS_MAGIC) and needed > java:
                raise ProvisionError(
                    f"{jar} was compiled for Java {needed}, but the server runs on Java {java}. "
                    f"Build it with --release {java}, or set java_home to a newer JDK."
                )
            return
    if required:
        advice = did_you_mean(main, [name.replace("/", ".") for name in _classes(jar)])
        raise ProvisionError(f"{jar} names {main} as its main class, but does not hold it.{advice}")


def provided_names(jars: Sequence[Path], *, paper: bool) -> set[str]:
    """The names by which other plugins may depend on those in `jars`."""
    names = []
    for jar in jars:
        with suppress(ProvisionError):
            descriptor = bukkit_descriptor(jar, paper=paper)
            names += [descriptor["name"], *_strings(descriptor.get("provides"))]
    return {name.replace(" ", "_") for name in names}


def dependencies(descriptor: dict[str, Any], *, optional: bool = False) -> list[str]:
    """The plugins that a descriptor requires and, with `optional`, also those that it uses if they are there."""
    names = _strings(descriptor.get("depend")) + (_strings(descriptor.get("softdepend")) if optional else [])
    for phase in _table(descriptor.get("dependencies")).values():
        names += [name for name, terms in _table(phase).items() if optional or _table(terms).get("required") != "false"]
    return list(dict.fromkeys(names))


def check_dependencies(jar: Path, descriptor: dict[str, Any], installed: Collection[str]) -> None:
    """Refuse a plugin that needs one which is not among the `installed` names."""
    if missing := [name for name in dependencies(descriptor) if name.replace(" ", "_") not in installed]:
        others = set(installed) - {descriptor["name"]}
        raise ProvisionError(
            f"{jar} depends on {', '.join(missing)}, which the settings do not list, so the server will not load it. "
            f"Add {'it' if len(missing) == 1 else 'them'} to `plugins`.{did_you_mean(missing[0], others)}"
        )


def staleness(jar: Path, settings: Settings) -> str | None:
    """A warning if the jar is older than a source in the `src` folder beside it or beside its build folder."""
    if settings.build_command:  # It has just run, and Gradle keeps a jar whose contents would not change.
        return None
    project = next((folder for folder in jar.parents if folder.name not in _BUILD_FOLDERS), jar.parent)
    sources = project / "src" / "main" if (project / "src" / "main").is_dir() else project / "src"
    files = [file for file in sources.rglob("*") if file.is_file()]
    built = jar.stat().st_mtime + _CHECKOUT_SECONDS
    if not (newer := [file for file in files if file.stat().st_mtime > built]):
        return None
    with open_zip(jar) as archive:
        entries = {re.sub(r"(Kt)?\.class$", "", name) for name in archive.namelist()}
    packed = {file for file in files if entries.intersection(_entry_names(file))}
    # A dependency's jar may lie beside sources that are not its own.
    packages = {file.parent for file in packed if file.suffix in _SOURCE_SUFFIXES}
    for file in newer if packages else ():
        if file in packed or (file.suffix in _SOURCE_SUFFIXES and file.parent in packages):
            return (
                f"{jar} is older than {file}, so the tests may run an old build. "
                "Build it again, with a clean first if the build tool leaves the jar as it is."
            )
    return None


def _entry_names(file: Path) -> Iterator[str]:
    """The names that a source or resource may have in a jar. A class has none of its suffixes."""
    parts = (file.with_suffix("") if file.suffix in _SOURCE_SUFFIXES else file).parts
    return ("/".join(parts[start:]) for start in range(1, len(parts)))


def _classes(jar: Path) -> list[str]:
    with open_zip(jar) as archive:
        return [name.removesuffix(".class") for name in archive.namelist() if name.endswith(".class")]


def _read(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        return stream.read(_MOST_BYTES)


def _strings(value: object) -> list[str]:
    return [each for each in value if isinstance(each, str)] if isinstance(value, list) else []


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
