"""The jars for a server's plugins/ folder, from each kind of entry in the settings."""

import glob
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

from lightkeeper.provision import maven, modrinth, plugin_checks
from lightkeeper.provision.archives import open_zip
from lightkeeper.provision.cache import Cache, key_of
from lightkeeper.provision.files import is_file_name
from lightkeeper.provision.http_errors import without_password
from lightkeeper.provision.javac import Compiler, Sources
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.remote import Downloads, RemoteFile
from lightkeeper.settings import MavenPlugin, ModrinthPlugin, PathPlugin, PluginEntry, Settings, SourcePlugin, UrlPlugin
from lightkeeper.settings.model import FAMILIES, Family
from lightkeeper.values.errors import ProvisionError

AGENT_JAR = "lightkeeper-agent.jar"
DESCRIPTORS: dict[Family, tuple[str, ...]] = {
    "bukkit": ("plugin.yml", "paper-plugin.yml"),
    "minestom": (plugin_checks.SERVICES,),
}
_BY_PRODUCT = re.compile(r"original-.*|.*-(sources|javadoc|plain|tests)\.jar")
_THIN = re.compile(r".*-(dev|unshaded|thin|slim)\.jar")
_SWITCH = {"bukkit": 'server = "paper" (or "spigot", or jar = "...")', "minestom": 'server = "minestom"'}


@dataclass(frozen=True)
class PluginJar:
    """A file, the name that it gets in plugins/, and the entry that it came from."""

    name: str
    file: Path
    entry: PluginEntry


def families_of(names: Collection[str]) -> list[Family]:
    """The servers that would load a jar with these entries."""
    return [family for family, descriptors in DESCRIPTORS.items() if any(name in names for name in descriptors)]


def jar_families(jar: Path) -> list[Family]:
    with open_zip(jar) as archive:
        return families_of(set(archive.namelist()))


def is_secondary_jar(jar: Path) -> bool:
    """Whether a build tool leaves such a jar beside the one that it was asked for."""
    return _BY_PRODUCT.fullmatch(jar.name) is not None


def is_thin_jar(jar: Path) -> bool:
    """Whether its name says that it lacks the libraries which the released jar has."""
    return _THIN.fullmatch(jar.name) is not None


def matching_paths(pattern: str, root: Path) -> list[Path]:
    """What a path or glob names. A name that exists is not read as a glob, though it may have brackets."""
    if (root / pattern).exists():
        return [root / pattern]
    # Path.glob would refuse an absolute pattern.
    return sorted(root / name for name in glob.glob(pattern, root_dir=root, recursive=True))  # noqa: PTH207


def local_jar(plugin: PathPlugin, settings: Settings) -> Path:
    """The one file that a path or glob names."""
    found = matching_paths(plugin.path, settings.root)
    files = [path for path in found if path.is_file()]
    files = [path for path in files if not is_secondary_jar(path)] or files
    files = [path for path in files if not is_thin_jar(path)] or files
    if len(files) > 1:
        listed = "".join(f"\n  {path}" for path in files)
        raise ProvisionError(f"{plugin} matches {len(files)} files. Delete old builds, or narrow the pattern:{listed}")
    if not files:
        advice = "For a folder of Java sources, use `source`." if found else "Build the plugin, or correct its path."
        raise ProvisionError(f"no file matches the plugin path {plugin} in {settings.root}. {advice}")
    return files[0]


def read_sources(plugin: SourcePlugin, settings: Settings) -> Sources:
    """A folder in Maven's and Gradle's layout, or else everything in it."""
    if not plugin.source.is_dir():
        raise ProvisionError(f"the plugin source {plugin} is not a folder. Correct it, or use `path` for a jar.")
    sources = Sources.of_project(plugin.source)
    _check_family(plugin, families_of(sources.names), settings)
    if settings.server == "minestom":
        services = b"\n".join(files.get(plugin_checks.SERVICES, b"") for _, files in sources.roots)
        plugin_checks.require_provider(str(plugin), plugin_checks.providers(services))
    return sources


def check_local(plugin: PluginEntry, settings: Settings) -> None:
    """Refuse a plugin of the user's own that is missing or unfit."""
    if isinstance(plugin, SourcePlugin):
        read_sources(plugin, settings)
    elif isinstance(plugin, PathPlugin):
        _check_jar(plugin, local_jar(plugin, settings), settings)


def is_cached(plugin: MavenPlugin | ModrinthPlugin | UrlPlugin, downloads: Downloads, lock: LockFile) -> bool:
    """Whether the plugin can be had without a request."""
    match plugin:
        case MavenPlugin():
            files = maven.pinned_files(plugin, lock)
        case ModrinthPlugin():
            files = modrinth.pinned_files(plugin, downloads.settings, lock)
        case UrlPlugin():
            files = [_remote_file(plugin)]
    return bool(files) and all(map(downloads.cached, files))


def provide(downloads: Downloads, lock: LockFile, compiler: Compiler) -> tuple[PluginJar, ...]:
    """Fetch or compile every plugin. Call `check_local` first."""
    return provide_more(downloads.settings.plugins, (), downloads, lock, compiler)


def provide_more(
    entries: Sequence[PluginEntry], beside: Sequence[Path], downloads: Downloads, lock: LockFile, compiler: Compiler
) -> tuple[PluginJar, ...]:
    """Fetch or compile these plugins, for a server that has the jars `beside` already."""
    jars = [
        PluginJar(plugin.rename_to or file.name, file, plugin)
        for plugin in entries
        for file in _files_of(plugin, downloads, lock, compiler)
    ]
    if written := [plugin for plugin in entries if isinstance(plugin, SourcePlugin)]:
        sources = [read_sources(plugin, downloads.settings) for plugin in written]
        jars += _compile(written, sources, [*(jar.file for jar in jars), *beside], compiler, downloads.cache)
    require_a_plugin([*(jar.file for jar in jars), *beside], downloads.settings)
    return _without_clashes(jars)


def require_a_plugin(jars: Sequence[Path], settings: Settings) -> None:
    """Refuse a list of jars for Minestom that are all libraries."""
    if settings.server == "minestom" and jars and not any(map(jar_families, jars)):
        raise ProvisionError(
            f"none of {', '.join(jar.name for jar in jars)} is a Minestom plugin, so nothing would be tested. "
            f"A plugin's jar has {plugin_checks.SERVICES}."
        )


def _files_of(plugin: PluginEntry, downloads: Downloads, lock: LockFile, compiler: Compiler) -> Iterator[Path]:
    settings = downloads.settings
    match plugin:
        case SourcePlugin():
            return
        case PathPlugin():
            yield local_jar(plugin, settings)
            return
        case MavenPlugin():
            main, *dependencies = maven.plugin_jars(plugin, downloads, lock, compiler.release)
        case ModrinthPlugin():
            main, dependencies = modrinth.plugin_jar(plugin, downloads, lock), []
        case UrlPlugin():
            main, dependencies = downloads.fetch(_remote_file(plugin), [plugin.url]), []
    _check_jar(plugin, main, settings)
    yield main
    # Bukkit logs an error for a jar in plugins/ that is not a plugin, and does not load it.
    yield from (jar for jar in dependencies if settings.server == "minestom" or "bukkit" in jar_families(jar))


def _remote_file(plugin: UrlPlugin) -> RemoteFile:
    name = unquote(urlsplit(plugin.url).path.rpartition("/")[2])
    if not (name.endswith(".jar") and is_file_name(name)):
        name = plugin.rename_to or f"{plugin.sha256[:12]}.jar"
    return RemoteFile(name, f"sha256:{plugin.sha256}")


def _check_jar(plugin: PluginEntry, jar: Path, settings: Settings) -> None:
    families = jar_families(jar)
    # On Minestom all jars share a class loader, so one that is no plugin can be another's library.
    if families or settings.server != "minestom" or len(settings.plugins) == 1:
        _check_family(plugin, families, settings)
    if families and settings.server == "minestom":
        plugin_checks.require_provider(without_password(str(plugin)), plugin_checks.minestom_providers(jar))


def _check_family(plugin: PluginEntry, families: Sequence[Family], settings: Settings) -> None:
    family, shown = FAMILIES[settings.server], without_password(str(plugin))
    if not families:
        hint = " A server with its own main method goes under `application`." if family == "minestom" else ""
        raise ProvisionError(
            f"{shown} is not a {family.title()} plugin: it has no {' or '.join(DESCRIPTORS[family])}. "
            f"Add that to its resources, or correct the entry in the settings.{hint}"
        )
    if family not in families:
        raise ProvisionError(
            f"{shown} is a {families[0].title()} plugin, but the server is {settings.server}. "
            f'Set {_SWITCH[families[0]]}, or add only_on = "{families[0]}" to its entry.'
        )


def _compile(
    plugins: Sequence[SourcePlugin], sources: Sequence[Sources], jars: Sequence[Path], compiler: Compiler, cache: Cache
) -> list[PluginJar]:
    """Compile all source plugins as one entry, since each may call any other."""

    def build(draft: Path) -> None:
        pending = list(range(len(plugins)))
        while pending:
            errors = {}
            for index in pending:
                libraries = [*jars, *sorted(draft.iterdir())]
                try:
                    what = f"the plugin {plugins[index]}"
                    compiler.build(sources[index], draft / f"{index}.jar", what=what, libraries=libraries)
                except ProvisionError as error:
                    errors[index] = str(error)
            # One that failed may only have lacked another that is listed after it.
            if len(errors) == len(pending):
                raise ProvisionError("\n".join(errors.values()))
            pending = list(errors)

    key = key_of(compiler.key, [each.key for each in sources], [cache.sha256(jar) for jar in jars])
    folder = cache.entry("plugins", key, build)
    return [
        PluginJar(plugin.rename_to or f"{plugin.source.name}.jar", folder / f"{index}.jar", plugin)
        for index, plugin in enumerate(plugins)
    ]


def _without_clashes(jars: Sequence[PluginJar]) -> tuple[PluginJar, ...]:
    by_name: dict[str, PluginJar] = {}
    for jar in jars:
        if jar.name.lower() == AGENT_JAR or not jar.name.endswith(".jar"):
            raise ProvisionError(f"a plugin cannot be installed as {jar.name}. Give it another name with rename_to.")
        first = by_name.setdefault(jar.name.lower(), jar)
        # Two transitive entries may share a dependency.
        if first.file != jar.file:
            both = " and ".join(without_password(str(each.entry)) for each in (first, jar))
            raise ProvisionError(f"{both} would both be plugins/{jar.name}. Give one another name with rename_to.")
    return tuple(by_name.values())
