"""`lightkeeper shell`."""

import argparse

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.runner.options import add_server_and_seed
from lightkeeper.runner.run import environment


def register(subparsers: Subparsers) -> None:
    summary = "start the project's server, and try things on it at a Python prompt"
    parser = subparsers.add_parser("shell", help=summary, description=summary)
    plugin = "load a Python plugin, such as shop.main:shop. May be repeated"
    parser.add_argument("--plugin", type=_plugin, action="append", default=[], metavar="MODULE[:NAME]", help=plugin)
    add_server_and_seed(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.runner.shell.session import run_shell

    seed = {} if args.seed is None else {"LIGHTKEEPER_SEED": str(args.seed)}
    with environment(seed | (args.server or {})):
        return run_shell(args.plugin)


def _plugin(text: str) -> tuple[str, str]:
    """The module and the name in it, which by default is the module's own."""
    module, _, name = text.partition(":")
    parts = module.removesuffix(".py").replace("\\", "/").removeprefix("./").replace("/", ".").split(".")
    name = name or parts[-1]
    if not all(map(str.isidentifier, [*parts, name])):
        raise argparse.ArgumentTypeError(f"{text!r} is not a module and a name in it. Write it as shop.main:shop.")
    return ".".join(parts), name
