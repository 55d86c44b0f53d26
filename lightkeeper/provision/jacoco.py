"""Coverage of the Java plugins under test, with JaCoCo."""

import csv
import re
import tempfile
from pathlib import Path

from lightkeeper.provision import archives, folders, maven, tools
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.files import disk_errors
from lightkeeper.provision.plugins import PluginJar
from lightkeeper.provision.remote import Downloads
from lightkeeper.settings import PathPlugin, Settings, SourcePlugin
from lightkeeper.values.errors import ProvisionError

_PREFIX = "lightkeeper-"
_TIMEOUT = 600


def agent_jar(downloads: Downloads) -> Path:
    return maven.fetch(maven.shipped("jacoco-agent"), downloads)[0]


def agent_option(jar: Path, settings: Settings, folder: Path, plugins: tuple[PluginJar, ...]) -> str:
    """The JVM option that appends one server's data to a file that outlives its restarts and its folder."""
    data = _data_directory(settings)
    folders.make_parent(data, settings)
    # Instrumenting only the plugins keeps the boot quick.
    packages = {name.rpartition("/")[0] for plugin in _under_test(plugins) for name in _classes(plugin.file)}
    includes = ":".join(sorted(f"{package.replace('/', '.')}.*".removeprefix(".") for package in packages))
    return f"-javaagent:{jar}=append=true,includes={includes or '*'},destfile={data / _PREFIX}{folder.name}.exec"


def reset(settings: Settings) -> None:
    """Forget what earlier runs covered."""
    for file in _data_files(settings):
        file.unlink()


def report(settings: Settings, out_dir: Path) -> str:
    """Write `jacoco.xml` and `html/` into `out_dir` for all that ran since `reset`, and return a summary.

    The plugins under test are those given by `path` or `source`. If there are none, they are all the plugins.
    """
    from lightkeeper.provision.runtime import prepare

    runtime = prepare(settings)
    plugins, data = _under_test(runtime.plugins), _data_files(settings)
    if not plugins:
        raise ProvisionError("there is no Java plugin to measure. List one under `plugins` in the settings.")
    if not data:
        raise ProvisionError("no coverage was recorded. Run at least one test on a live server, with coverage on.")
    cli = maven.fetch(maven.shipped("jacoco-cli"), Downloads(settings, Cache(settings)))[0]
    out_dir = out_dir.resolve()
    with disk_errors(f"write the coverage report in {out_dir}"), tempfile.TemporaryDirectory() as scratch:
        out_dir.mkdir(parents=True, exist_ok=True)
        folder = Path(scratch)
        for plugin in plugins:
            _unpack_classes(plugin.file, folder / "classes")
        _gather_sources(plugins, settings, folder / "sources")
        command: list[str | Path] = [runtime.java, "-jar", cli, "report", *data, "--quiet", "--name", "Plugins"]
        command += ["--classfiles", "classes", "--sourcefiles", "sources", "--encoding", "UTF-8", "--csv", "all.csv"]
        command += ["--xml", out_dir / "jacoco.xml", "--html", out_dir / "html"]
        tools.run(command, what="JaCoCo's report", cwd=folder, timeout=_TIMEOUT)
        with (folder / "all.csv").open(encoding="utf-8", newline="") as stream:
            rows = list(csv.DictReader(stream))
    totals = ", ".join(_ratio(rows, counter, label) for counter, label in (("LINE", "lines"), ("BRANCH", "branches")))
    return f"Java coverage: {totals}\n  {out_dir / 'html' / 'index.html'}\n  {out_dir / 'jacoco.xml'}"


def _data_directory(settings: Settings) -> Path:
    return settings.root / ".lightkeeper" / "coverage-data"


def _data_files(settings: Settings) -> list[Path]:
    return sorted(_data_directory(settings).glob(f"{_PREFIX}*.exec"))


def _under_test(plugins: tuple[PluginJar, ...]) -> tuple[PluginJar, ...]:
    return tuple(plugin for plugin in plugins if isinstance(plugin.entry, PathPlugin | SourcePlugin)) or plugins


def _classes(jar: Path) -> list[str]:
    with archives.open_zip(jar) as archive:
        return list(filter(_is_class, archive.namelist()))


def _is_class(name: str) -> bool:
    # JaCoCo refuses the second copy of a class that a multi-release jar keeps under META-INF.
    return name.endswith(".class") and not name.startswith("META-INF/") and name != "module-info.class"


def _unpack_classes(jar: Path, folder: Path) -> None:
    with archives.open_zip(jar) as archive:
        members = archives.safe_members(archive)
        archives.extract(archive, {name: entry for name, entry in members.items() if _is_class(name)}, folder)


def _gather_sources(plugins: tuple[PluginJar, ...], settings: Settings, target: Path) -> None:
    """Lay the sources out by package, as JaCoCo wants them, whichever way the project keeps them."""
    roots = [plugin.entry.source for plugin in plugins if isinstance(plugin.entry, SourcePlugin)]
    for pattern in ("src/main", "*/src/main"):
        roots += settings.root.glob(pattern)
    for file in (file for root in roots for suffix in ("java", "kt") for file in root.rglob(f"*.{suffix}")):
        content = file.read_bytes()
        declared = re.search(rb"^(?:\xef\xbb\xbf)?\s*package\s+(\w+(?:\.\w+)*)", content, re.MULTILINE)
        package = target.joinpath(*declared[1].decode().split(".")) if declared else target
        package.mkdir(parents=True, exist_ok=True)
        (package / file.name).write_bytes(content)


def _ratio(rows: list[dict[str, str]], counter: str, label: str) -> str:
    covered, missed = (sum(int(row[f"{counter}_{column}"]) for row in rows) for column in ("COVERED", "MISSED"))
    share = f" ({covered * 100 // (covered + missed)}%)" if covered + missed else ""
    return f"{covered} of {covered + missed} {label}{share}"
