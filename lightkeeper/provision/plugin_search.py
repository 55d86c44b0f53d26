"""Finding the plugin or application that a project releases, when it has no settings yet."""

import glob
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import yaml

from lightkeeper.provision import plugin_checks, plugins, project_layout
from lightkeeper.provision.application import is_application
from lightkeeper.provision.class_path import ClassPathEntry, read_class_path
from lightkeeper.provision.minestom_versions import SERVER_CLASS
from lightkeeper.provision.project_layout import Module
from lightkeeper.settings import PathPlugin, Settings
from lightkeeper.settings.model import Family
from lightkeeper.values.errors import ProvisionError

_SHADED = r"(?:-all|-shaded|-shadow|-jar-with-dependencies)"
_VERSIONED = re.compile(rf"(.+?[-_ ]v?)\d.*?({_SHADED}?\.jar)")
# These have a plugin.yml too.
_OTHER_SERVERS = {"bungee", "bungeecord", "waterfall", "nukkit", "velocity"}
_NOT_RELEASED = {"example", "examples", "sample", "samples", "demo", "test", "tests", "testplugin", "fixtures"}
_SPECIAL_BUILDS = {"folia", "legacy"}


@dataclass(frozen=True)
class FoundPlugin:
    """A `plugins` entry or an `application` to be, as `key = location`. It is not `ready` until its jar is built.

    `needs` are the plugins that it cannot load without, and `uses` those and the ones that it can.
    """

    family: Family
    key: Literal["path", "source"]
    location: str
    name: str | None = None
    ready: bool = True
    is_application: bool = False
    main: str | None = None
    libraries: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()
    build_command: str | None = None
    jar: Path | None = None

    @property
    def words(self) -> set[str]:
        return set(re.findall(r"[a-z]+", self.location.lower()))


def find_plugins(root: Path) -> list[FoundPlugin]:
    """What the project makes or will make, the released one first. If that could be one of several, ProvisionError."""
    found = [each for module in project_layout.modules(root) for each in _made_by(module, root)]
    found = found or _described(sorted(root.glob("*.jar")), root)
    found = [each for each in found if not (each.family == "bukkit" and each.words & _OTHER_SERVERS)] or found
    if not found:
        return []
    names = {each.name for each in found}
    best = _least(found, lambda each: bool(each.words & _NOT_RELEASED))
    best = _least(best, lambda each: bool(names.intersection(each.uses)))
    best = _least(best, lambda each: bool(each.words & _SPECIAL_BUILDS))
    best = _least(best, lambda each: (each.family != "bukkit", each.is_application))
    if len({each.name for each in best} - {None}) > 1:
        best = _least(best, lambda each: (each.name or "").lower() != root.name.lower())
    if len({_identity(each) for each in best} - {None}) > 1:
        listed = "".join(f"\n  {_shown(each, root)}" for each in found)
        raise ProvisionError(
            f"this project makes several plugins or applications, so nothing was written:{listed}\n"
            f"{'Name' if all(each.ready for each in best) else 'Build it, and name'} the one to test: "
            "lightkeeper init --plugin JAR"
        )
    chosen = max(best, key=_preference)
    return [chosen, *(each for each in found if each.location != chosen.location)]


def describe_jar(jar: Path, root: Path) -> FoundPlugin:
    if not jar.is_file():
        raise ProvisionError(f"{jar} is not a file. Build the plugin, and name its jar.")
    families = plugins.jar_families(jar)
    if not families and not is_application(jar):
        raise ProvisionError(
            f"{jar} has no plugin.yml, provides no Runnable and starts no Minestom, so it is not a plugin."
        )
    location = _pattern_for(jar.absolute(), root)
    found = FoundPlugin((*families, "minestom")[0], "path", location, is_application=not families, jar=jar)
    with suppress(ProvisionError):
        found = _with_descriptor(found, plugin_checks.bukkit_descriptor(jar, paper=True))
    return found


def _made_by(module: Module, root: Path) -> Iterator[FoundPlugin]:
    found = _described(module.jars(), root) or list(filter(None, [_unbuilt(module, root)]))
    gathering = None if any(map(_holds_minestom, found)) else project_layout.class_path_build(root, module)
    for each in found:
        if gathering and (main := _main_class(each)):
            path, *libraries = (_from_root(part, module, root) for part in (gathering.path, *gathering.libraries))
            gathered = replace(each, key="path", location=path, main=main, libraries=tuple(libraries), ready=False)
            yield replace(gathered, build_command=gathering.command)
        else:
            command = project_layout.build_command(root, module) if each.key == "path" else None
            yield replace(each, build_command=command)


def _holds_minestom(found: FoundPlugin) -> bool:
    """Whether it is an application's jar that has its libraries, inside it or on its manifest's Class-Path."""
    jars = [found.jar] if found.jar and found.is_application else []
    return any(SERVER_CLASS in entry.files for entry in read_class_path(jars))


def _main_class(found: FoundPlugin) -> str | None:
    """None for a plugin, and for a fat jar that is not built yet."""
    if found.jar and found.is_application:
        return ClassPathEntry.at(found.jar).attribute("Main-Class")[0]
    return found.main


def _from_root(pattern: str | None, module: Module, root: Path) -> str:
    return f"{glob.escape(module.folder.relative_to(root).as_posix())}/{pattern}".removeprefix("./")


def _described(jars: Sequence[Path], root: Path) -> list[FoundPlugin]:
    """Those that are plugins or applications. Of a jar's several versions, only the one that was built last."""
    newest = {}
    for jar in sorted(filter(Path.is_file, jars), key=lambda jar: jar.stat().st_mtime):
        with suppress(ProvisionError):
            if not plugins.is_secondary_jar(jar):
                newest[jar.parent, re.sub(r"[\d.]+|-SNAPSHOT", "", jar.name)] = describe_jar(jar, root)
    return sorted(newest.values(), key=lambda each: each.location)


def _unbuilt(module: Module, root: Path) -> FoundPlugin | None:
    here, jar = module.folder.relative_to(root), module.future_jar()
    future = _from_root(jar, module, root)
    if described := module.descriptor():
        family, text = described
        found = (
            FoundPlugin(family, "path", future, ready=False) if jar else FoundPlugin(family, "source", here.as_posix())
        )
        with suppress(yaml.YAMLError):
            if family == "bukkit" and isinstance(descriptor := yaml.load(text, yaml.BaseLoader), dict):
                found = _with_descriptor(found, descriptor)
        return found
    if (main := module.minestom_main()) is None:
        return None
    is_fat = module.is_shaded_by_gradle or (
        jar == "target/*.jar" and b"shade" in (module.folder / "pom.xml").read_bytes()
    )
    if jar and (is_fat or main.suffix == ".kt"):
        return FoundPlugin("minestom", "path", future, ready=False, is_application=True)
    return FoundPlugin("minestom", "source", here.as_posix(), is_application=True, main=project_layout.class_name(main))


def _with_descriptor(found: FoundPlugin, descriptor: dict[str, Any]) -> FoundPlugin:
    name = descriptor.get("name")
    # A build fills in ${name} or @name@. Bukkit registers a name with underscores for its spaces.
    name = name.replace(" ", "_") if isinstance(name, str) and not set(name) & set("$@") else None
    needs, uses = (plugin_checks.dependencies(descriptor, optional=optional) for optional in (False, True))
    return replace(found, name=name, needs=tuple(needs), uses=tuple(uses))


def _least(found: list[FoundPlugin], rank: Callable[[FoundPlugin], Any]) -> list[FoundPlugin]:
    lowest = min(map(rank, found))
    return [each for each in found if rank(each) == lowest]


def _identity(found: FoundPlugin) -> str | None:
    """Equal for several builds of one thing. On Minestom, nothing but their module tells that."""
    if found.family == "bukkit":
        return found.name
    return re.split(r"(?:^|/)(?:build|target|out|dist|jars)/", found.location)[0]


def _preference(found: FoundPlugin) -> tuple[object, ...]:
    """Among the builds of one plugin: the one for our server, and then the one that has the libraries."""
    server = ("paper" in found.words, bool(found.words & {"bukkit", "spigot"}))
    if not (jar := found.jar):
        return *server, False
    is_shaded = re.search(rf"{_SHADED}\.jar$", jar.name) is not None
    size = len(ClassPathEntry.at(jar).files)
    is_renamed = jar.name.lower().startswith(f"{found.name}".lower() + " ")
    return *server, True, not plugins.is_thin_jar(jar), is_shaded, size, is_renamed, jar.stat().st_mtime


def _shown(found: FoundPlugin, root: Path) -> str:
    location = found.jar.relative_to(root).as_posix() if found.jar else found.location
    return f"{location} ({found.name})" if found.name else location


def _pattern_for(jar: Path, root: Path) -> str:
    """A glob that will also match the next version of `jar`, unless that would match another file today."""
    exact = Path(os.path.relpath(jar, root))
    if versioned := _VERSIONED.fullmatch(jar.name):
        pattern = f"{glob.escape(exact.with_name(versioned[1]).as_posix())}*{versioned[2]}"
        with suppress(ProvisionError):
            if plugins.local_jar(PathPlugin(pattern), Settings(root=root)).samefile(jar):
                return pattern
    return exact.as_posix()
