"""The default server: Minestom's jars, with our host as the main class."""

import os
import re

from lightkeeper.provision import jdk, maven
from lightkeeper.provision.aot import AotCache
from lightkeeper.provision.javac import Compiler
from lightkeeper.provision.remote import Downloads
from lightkeeper.provision.server import Agent, PreparedServer
from lightkeeper.settings import LATEST_SUPPORTED, Settings
from lightkeeper.values.errors import SettingsError

JAVA = jdk.JavaRange(25)
_HOST = "lightkeeper.agent.minestom.Host"
_COLLECTOR = "-XX:+UseSerialGC"
_NO_KEEP_ALIVE_KICK = f"-Dminestom.keep-alive-kick={24 * 3600 * 1000}"


def version_of(settings: Settings) -> tuple[str, str]:
    """The version of Minecraft, and the build of Minestom."""
    build = next(iter(maven.shipped("minestom"))).version
    version = build.rpartition("-")[2]
    if settings.version not in (LATEST_SUPPORTED, version, build):
        raise SettingsError(
            f'version is "{settings.version}", but the default server, Minestom, comes only as {version}. '
            'Remove version, or set server = "paper" or "spigot".'
        )
    return version, build


def provide(downloads: Downloads) -> PreparedServer:
    settings, cache = downloads.settings, downloads.cache
    version, build = version_of(settings)
    java = jdk.obtain(JAVA, downloads)
    compiler = Compiler(java, JAVA.release, tuple(maven.fetch(maven.shipped("minestom"), downloads)))
    agent = Agent.compile(["minestom"], compiler, downloads)

    class_path = (agent.jar, *compiler.class_path)
    launch = ["-cp", os.pathsep.join(map(str, class_path)), _HOST]
    # The JVM refuses two collectors, so the user's replaces ours.
    chosen = any(re.fullmatch(r"-XX:\+Use\w+GC", option) for option in settings.jvm_args)
    tuning = ["-XX:-UsePerfData", *([] if chosen else [_COLLECTOR])]
    if settings.debug:
        tuning.append(_NO_KEEP_ALIVE_KICK)
    training = [*tuning, *agent.instrument.loading_options(), *launch, "--train"]
    aot = AotCache(cache, java, (agent.instrument.jar, *class_path), training)
    use_aot = settings.aot_cache and not (settings.debug or settings.coverage)
    return PreparedServer(
        version,
        build,
        compiler,
        agent,
        arguments=lambda _folder, port: [*launch, str(port)],
        tuning=lambda: tuning + (aot.options() if use_aot else []),
        warm_up=aot.build if use_aot else lambda: None,
    )
