"""Which files a run depends on."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from ...provision.lockfile import FILE_NAME as LOCK_FILE
from ...provision.plugin_checks import staleness
from ...provision.plugins import matching_paths
from ...settings import PathPlugin, PluginEntry, Settings, SourcePlugin
from ...settings.misspelt import FILE_NAME, PYPROJECT
from ...values.errors import ProvisionError
from .files import walk

_TOOL_FOLDERS = {"__pycache__", "node_modules"}
_OUTPUT_FOLDERS = {"bin", "build", "dist", "out", "target"}
_SOURCE_FOLDERS = {"src", "resources", "META-INF"}
_CODE_SUFFIXES = {".java", ".kt", ".kts", ".scala", ".groovy", ".gradle", ".py"}
_SOURCE_SUFFIXES = _CODE_SUFFIXES | {".yml", ".yaml", ".properties", ".toml", ".sh", ".bat", ".cmd"}
_BUILD_FILES = {"pom.xml", "build.xml", "Makefile"}
_NEVER_SOURCES = {".class", ".log", ".out", ".md", ".lock"}


def is_code(file: Path) -> bool:
    return file.suffix in _CODE_SUFFIXES


def is_source(file: Path, root: Path) -> bool:
    """Whether a person writes such a file. Of any other, a build or a test may be the writer."""
    return file.suffix in _SOURCE_SUFFIXES or file.name in _BUILD_FILES or is_in_source_folder(file, root)


def is_in_source_folder(path: Path, root: Path) -> bool:
    return not _SOURCE_FOLDERS.isdisjoint(path.parts[len(root.parts) :] if path.is_relative_to(root) else ())


def python_files(folder: Path) -> Iterator[Path]:
    return walk(folder, partial(_is_not_the_authors, folder), ".py")


def settings_files(folder: Path) -> list[Path]:
    """Every file that would decide the settings of the tests in `folder`, if it existed."""
    if named := os.environ.get("LIGHTKEEPER_SETTINGS"):
        return [Path(named).resolve()]
    return [each / name for each in (folder, *folder.parents) for name in (FILE_NAME, PYPROJECT)]


def build_files(settings: Settings) -> Iterator[Path]:
    """What the `build_command` may read: the project's files, but for the jars that it is there to make."""
    made = set(_jars(settings))
    for folder in {settings.root, *_projects_elsewhere(settings)}:
        yield from (file for file in _project_files(folder, settings) if file not in made and file != settings.file)


def server_files(settings: Settings) -> Iterator[Path]:
    """What goes into a server that has these settings."""
    application = settings.application
    yield from plugin_files(settings.plugins, settings)
    if application and application.source:
        yield from _java_sources(application.source, settings)
    code = [each for each in (application.path, *application.libraries) if isinstance(each, str)] if application else []
    copied = [
        settings.file,
        settings.root / LOCK_FILE,
        settings.jar,
        settings.overlay,
        *settings.mcdr_plugins,
        *(world.path for world in settings.worlds),
        *(application.files if application else ()),
        *(path for pattern in code for path in matching_paths(pattern, settings.root)),
    ]
    yield from copied_files(filter(None, copied))


def plugin_files(plugins: Iterable[PluginEntry], settings: Settings) -> Iterator[Path]:
    for plugin in plugins:
        if isinstance(plugin, SourcePlugin):
            yield from _java_sources(plugin.source, settings)
        elif isinstance(plugin, PathPlugin):
            yield from matching_paths(plugin.path, settings.root)


def copied_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        yield from walk(path, lambda folder: folder.name in (".git", "__pycache__"))


def has_outdated_jar(settings: Settings) -> bool:
    """Whether a jar is older than its sources, of which only a new server would warn."""
    try:
        return any(jar.is_file() and staleness(jar, settings) for jar in _jars(settings))
    except (OSError, ProvisionError):  # A new server also says what is wrong with the jar.
        return True


def _jars(settings: Settings) -> list[Path]:
    return [path for pattern in _jar_patterns(settings) for path in matching_paths(pattern, settings.root)]


def _projects_elsewhere(settings: Settings) -> Iterator[Path]:
    """Where a jar such as `../build/libs/shop.jar` is built, outside the settings file's folder."""
    for pattern in _jar_patterns(settings):
        jar = Path(os.path.normpath(settings.root / pattern))
        project = next((each.parent for each in jar.parents if each.name in _OUTPUT_FOLDERS), None)
        if project and not project.is_relative_to(settings.root) and (project / "src").is_dir():
            yield project


def _jar_patterns(settings: Settings) -> list[str]:
    patterns = [plugin.path for plugin in settings.plugins if isinstance(plugin, PathPlugin)]
    if settings.application and settings.application.path:
        patterns.append(settings.application.path)
    return patterns


def _java_sources(folder: Path, settings: Settings) -> Iterator[Path]:
    if folder.is_dir() and not settings.root.is_relative_to(folder):
        return walk(folder, lambda each: each.name.startswith(".") or each.name == "__pycache__")
    # With source = ".", the tests lie among the sources.
    files = _project_files(folder, settings)
    return (file for file in files if file.suffix != ".py" or is_in_source_folder(file, folder))


def _project_files(folder: Path, settings: Settings) -> Iterator[Path]:
    ours = {settings.work_directory, settings.diagnostics_directory, settings.cache_directory, settings.manifest}
    for file in walk(folder, lambda each: each in ours or _is_not_the_authors(folder, each)):
        ignored = file.suffix in _NEVER_SOURCES and not is_in_source_folder(file, folder)
        if not (ignored or file.name.startswith(".") or file in ours):
            yield file


def _is_not_the_authors(root: Path, folder: Path) -> bool:
    """True for the folders of tools, Python environments and builds."""
    if folder.name.startswith(".") or folder.name in _TOOL_FOLDERS:
        return True
    if is_in_source_folder(folder, root):
        return False
    if folder.name in _OUTPUT_FOLDERS:  # Unless it is a package of that name.
        return not any(map(is_code, folder.glob("*.*")))
    return (folder / "pyvenv.cfg").exists() or (folder / "conda-meta").exists()
