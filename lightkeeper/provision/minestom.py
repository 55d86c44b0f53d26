"""The default server: Minestom, started by our host or by an application's own main method."""

import os
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path

from lightkeeper.provision import application, jdk, minestom_versions
from lightkeeper.provision.aot import AotCache
from lightkeeper.provision.application import SERVER_PACKAGES, Application
from lightkeeper.provision.javac import Compiler
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.minestom_versions import SERVER_CLASS, Release
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import Agent, PreparedServer
from lightkeeper.settings import Settings
from lightkeeper.values.errors import SettingsError

_FIRST_JDK_WITH_AOT = 25
_HOST = "lightkeeper.agent.minestom.Host"
_LAUNCHER = "lightkeeper.agent.minestom.ApplicationLauncher"
_COLLECTOR = "-XX:+UseSerialGC"
_COMPILER = (
    # A test server rarely lives long enough to repay the optimizing compiler.
    "-XX:TieredStopAtLevel=1",
    # What runs once for each join would otherwise stay interpreted for a thousand tests.
    "-XX:CompileThresholdScaling=0.3",
)
_COMPILER_CHOICE = r"-XX:(TieredStopAtLevel=|CompilationMode=|[+-]TieredCompilation$)"
_NO_KEEP_ALIVE_KICK = f"-Dminestom.keep-alive-kick={24 * 3600 * 1000}"
_SECONDS_TO_EXPLAIN = 0.5


@dataclass(frozen=True)
class Plan:
    """What the settings and the project's files call for. `bundled` means that the application brings its Minestom."""

    release: Release
    java: jdk.JavaRange
    application: Application | None = None
    bundled: bool = False

    @property
    def source_sets(self) -> list[str]:
        own = ["minestom-application"] if self.application else []
        return ["minestom", f"minestom-versions/{self.release.source_set}", *own]


def plan(settings: Settings) -> Plan:
    """Choose the application's own Minestom, else the one that `version` names, else the one the project is built for.

    Nothing is downloaded or written.
    """
    named = minestom_versions.named_by(settings)
    if settings.application is None:
        release = named or minestom_versions.used_by_project(settings)
        return Plan(release, jdk.JavaRange(release.java))
    found = application.find(settings.application, settings)
    if held := minestom_versions.inside(found.class_path):
        release, holder = held
        if named and named.minecraft != release.minecraft:
            raise SettingsError(
                f'version is "{settings.version}", but {holder.path} holds Minestom for {release.minecraft}, '
                "and an application runs on its own. Remove version, or build the application with that one."
            )
        java = max(release.java, found.java, holder.java_version(SERVER_CLASS))
        return Plan(release, jdk.JavaRange(java), found, bundled=True)
    release = named or minestom_versions.used_by_project(settings, [found.location])
    return Plan(release, jdk.JavaRange(max(release.java, found.java)), found)


def provide(downloads: Downloads, lock: LockFile) -> PreparedServer:
    chosen = plan(downloads.settings)
    java = jdk.obtain(chosen.java, downloads)
    jars = () if chosen.bundled else tuple(chosen.release.jars(downloads, lock))
    compiler = Compiler(java, chosen.java.release, jars)
    if chosen.application is None:
        return _host(chosen, compiler, downloads)
    complete = chosen.application.with_jars(jars).with_maven_libraries(downloads, lock, java.major)
    return _application(chosen, complete, compiler, downloads)


def _host(chosen: Plan, compiler: Compiler, downloads: Downloads) -> PreparedServer:
    settings, java = downloads.settings, compiler.jdk
    agent = Agent.compile(chosen.source_sets, compiler, downloads)
    class_path = (agent.jar, *compiler.class_path)
    launch = ["-cp", os.pathsep.join(map(str, class_path)), _HOST]
    tuning = _tuning(settings)
    training = [*tuning, *agent.instrument.loading_options(), *launch, "--train"]
    aot = AotCache(downloads.cache, java, (agent.instrument.jar, *class_path), training)
    use_aot = settings.aot_cache and java.major >= _FIRST_JDK_WITH_AOT and not (settings.debug or settings.coverage)
    return PreparedServer(
        chosen.release.minecraft,
        chosen.release.build,
        compiler,
        agent,
        arguments=lambda _folder, port: [*launch, str(port)],
        tuning=lambda: tuning + (aot.options() if use_aot else []),
        warm_up=aot.build if use_aot else lambda: None,
    )


def _application(chosen: Plan, found: Application, base: Compiler, downloads: Downloads) -> PreparedServer:
    settings = downloads.settings

    def against(app: Application, *, only_server: bool = False) -> Compiler:
        # A fat jar lacks the annotations that its libraries were compiled with, and javac would warn of each.
        paths = tuple(entry.path for entry in app.class_path)
        key = app.content_key(only_server=only_server)
        return replace(base, class_path=paths, options=("-Xlint:-classfile,-path",), class_path_key=key)

    # A new build of the application needs no new agent.
    agent = Agent.compile(chosen.source_sets, against(found, only_server=True), downloads)
    app = found.compiled(replace(against(found), release=base.jdk.major), downloads)
    compiler = against(app)
    class_path = os.pathsep.join(map(str, (*compiler.class_path, agent.jar)))
    options = [
        *_tuning(settings),
        *app.manifest_options(),
        f"-Dlightkeeper.server-packages={','.join(SERVER_PACKAGES)}",
    ]

    def arguments(_folder: Path, port: int) -> list[str]:
        # The launcher gives up just before the test process does, because it can say where the main method is.
        seconds = 365 * 86400 if settings.debug else settings.start_timeout - _SECONDS_TO_EXPLAIN
        deadline = round((time.time() + seconds) * 1000)
        return ["-cp", class_path, _LAUNCHER, str(port), str(deadline), app.main, *app.entry.args]

    build = None if chosen.bundled else chosen.release.build
    return PreparedServer(chosen.release.minecraft, build, compiler, agent, arguments, options.copy, application=app)


def _tuning(settings: Settings) -> list[str]:
    # The JVM refuses two collectors, so the user's replaces ours.
    has_collector = any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in settings.jvm_args)
    # The same for compilers. An AOT cache would keep the level that it was trained with,
    # and our level with CompilationMode=high-only leaves only the interpreter.
    has_compiler = any(re.match(_COMPILER_CHOICE, option) for option in settings.jvm_args)
    return [
        "-XX:-UsePerfData",
        *([] if has_compiler else _COMPILER),
        *([] if has_collector else [_COLLECTOR]),
        *([_NO_KEEP_ALIVE_KICK] if settings.debug else []),
    ]
