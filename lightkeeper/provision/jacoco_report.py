"""The report of what JaCoCo recorded."""

import csv
import re
import tempfile
import zipfile
from pathlib import Path

from lightkeeper.provision import archives, maven, tools
from lightkeeper.provision.application import Application
from lightkeeper.provision.cache import Cache
from lightkeeper.provision.files import disk_errors
from lightkeeper.provision.jacoco import as_loaded, data_files, is_class, under_test
from lightkeeper.provision.plugins import PluginJar
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.runtime import prepare
from lightkeeper.settings import Settings, SourcePlugin
from lightkeeper.values.errors import ProvisionError

_TIMEOUT = 600


def report(settings: Settings, out_dir: Path) -> str:
    """Write `jacoco.xml` and `html/` into `out_dir` for all that ran since `reset`, and return a summary.

    The plugins under test are those given by `path` or `source`. If there are none, they are all the plugins.
    An application is always under test.
    """
    runtime = prepare(settings)
    plugins, data = under_test(runtime.plugins), data_files(settings)
    application = runtime.server.application
    if not plugins and not application:
        raise ProvisionError("there is no Java plugin to measure. List one under `plugins` in the settings.")
    if not data:
        raise ProvisionError("no coverage was recorded. Run at least one test on a live server, with coverage on.")
    cli = maven.fetch(maven.shipped("jacoco-cli"), Downloads(settings, Cache(settings)))[0]
    out_dir = out_dir.resolve()
    with disk_errors(f"write the coverage report in {out_dir}"), tempfile.TemporaryDirectory() as scratch:
        out_dir.mkdir(parents=True, exist_ok=True)
        folder = Path(scratch)
        _gather_classes(plugins, application, settings, folder / "classes.zip")
        _gather_sources(plugins, settings, folder / "sources")
        command: list[str | Path] = [runtime.java, "-jar", cli, "report", *data, "--quiet", "--name", "Plugins"]
        command += ["--classfiles", "classes.zip", "--sourcefiles", "sources", "--encoding", "UTF-8"]
        command += ["--csv", "all.csv", "--xml", out_dir / "jacoco.xml", "--html", out_dir / "html"]
        tools.run(command, what="JaCoCo's report", cwd=folder, timeout=_TIMEOUT)
        with (folder / "all.csv").open(encoding="utf-8", newline="") as stream:
            rows = list(csv.DictReader(stream))
    totals = ", ".join(_ratio(rows, counter, label) for counter, label in (("LINE", "lines"), ("BRANCH", "branches")))
    return f"Java coverage: {totals}\n  {out_dir / 'html' / 'index.html'}\n  {out_dir / 'jacoco.xml'}"


def _gather_classes(
    plugins: tuple[PluginJar, ...], application: Application | None, settings: Settings, target: Path
) -> None:
    """Write a zip, since an obfuscator's `a.class` and `A.class` would be one file on Windows and macOS."""
    own = application.own_classes() if application else {}
    classes = {name: content for name, content in own.items() if is_class(name)}
    for plugin in plugins:
        with archives.open_zip(plugin.file) as jar:
            classes |= {name: jar.read(entry) for name, entry in archives.safe_members(jar).items() if is_class(name)}
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in as_loaded(settings, classes).items():
            archive.writestr(name, content)


def _gather_sources(plugins: tuple[PluginJar, ...], settings: Settings, target: Path) -> None:
    """Lay the sources out by package, as JaCoCo wants them, whichever way the project keeps them."""
    roots = [plugin.entry.source for plugin in plugins if isinstance(plugin.entry, SourcePlugin)]
    if settings.application and settings.application.source:
        roots.append(settings.application.source)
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
