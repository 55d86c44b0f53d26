"""`lightkeeper prepare`."""

import argparse

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.settings import load


def register(subparsers: Subparsers) -> None:
    summary = "download and compile all that the tests need, and write the runtime manifest"
    parser = subparsers.add_parser("prepare", help=summary, description=summary)
    parser.add_argument("--update", action="store_true", help="resolve again what lightkeeper.lock has pinned")
    parser.add_argument("--rebuild", action="store_true", help="build, unpack and compile again what is cached")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision import manifest, prepare

    settings = load()
    # Whatever happens next, no test may read the record of an earlier server.
    manifest.remove(settings)
    if settings.skip or settings.server == "fake":
        print(f"Nothing to prepare: {'skip is set' if settings.skip else 'the fake server runs inside Python'}.")
        return 0
    runtime = prepare(settings, update=args.update, rebuild=args.rebuild)
    runtime.server.warm_up()
    manifest.write(runtime)
    build = f", build {runtime.server.build}" if runtime.server.build else ""
    print(f"Server:   {settings.jar or runtime.kind} (Minecraft {runtime.version}{build})")
    print(f"JDK:      {runtime.java_home}")
    if application := runtime.server.application:
        print(f"Main:     {application.main} in {application.location}")
    print(f"Plugins:  {', '.join(plugin.name for plugin in runtime.plugins) or 'none'}")
    print(f"Worlds:   {', '.join(world.name for world in settings.worlds) or 'none'}")
    print(f"Manifest: {settings.manifest}")
    return 0
