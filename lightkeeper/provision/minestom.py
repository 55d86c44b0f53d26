"""The default server: Minestom's jars, with our host as the main class."""

import os
import re

from lightkeeper.provision import jdk, minestom_versions
from lightkeeper.provision.aot import AotCache
from lightkeeper.provision.javac import Compiler
from lightkeeper.provision.lockfile import LockFile
from lightkeeper.provision.minestom_versions import Release
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import Agent, PreparedServer
from lightkeeper.settings import Settings

JAVA = jdk.JavaRange(25)
_FIRST_JDK_WITH_AOT = 25
_HOST = "lightkeeper.agent.minestom.Host"
_COLLECTOR = "-XX:+UseSerialGC"
_NO_KEEP_ALIVE_KICK = f"-Dminestom.keep-alive-kick={24 * 3600 * 1000}"


def release_of(settings: Settings) -> Release:
    """The Minestom that `version` names, else the one that the project is built for, else the default."""
    return minestom_versions.named_by(settings) or minestom_versions.used_by_project(settings)


def version_of(settings: Settings) -> tuple[str, str]:
    """The version of Minecraft, and the build of Minestom."""
    release = release_of(settings)
    return release.minecraft, release.build


def provide(downloads: Downloads) -> PreparedServer:
    settings, cache = downloads.settings, downloads.cache
    release = release_of(settings)
    version, build = release.minecraft, release.build
    java = jdk.obtain(jdk.JavaRange(release.java), downloads)
    compiler = Compiler(java, release.java, tuple(release.jars(downloads, LockFile(settings, cache))))
    agent = Agent.compile(["minestom", f"minestom-versions/{release.source_set}"], compiler, downloads)

    class_path = (agent.jar, *compiler.class_path)
    launch = ["-cp", os.pathsep.join(map(str, class_path)), _HOST]
    # The JVM refuses two collectors, so the user's replaces ours.
    chosen = any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in settings.jvm_args)
    tuning = ["-XX:-UsePerfData", *([] if chosen else [_COLLECTOR])]
    if settings.debug:
        tuning.append(_NO_KEEP_ALIVE_KICK)
    training = [*tuning, *agent.instrument.loading_options(), *launch, "--train"]
    aot = AotCache(cache, java, (agent.instrument.jar, *class_path), training)
    use_aot = settings.aot_cache and java.major >= _FIRST_JDK_WITH_AOT and not (settings.debug or settings.coverage)
    return PreparedServer(
        version,
        build,
        compiler,
        agent,
        arguments=lambda _folder, port: [*launch, str(port)],
        tuning=lambda: tuning + (aot.options() if use_aot else []),
        warm_up=aot.build if use_aot else lambda: None,
    )
