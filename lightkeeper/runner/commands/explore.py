"""`lightkeeper explore`."""

import argparse
import importlib.util
import math
import random
import sys
from pathlib import Path

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.runner.options import add_server_and_seed
from lightkeeper.runner.run import Exit, environment
from lightkeeper.runner.text import printable
from lightkeeper.settings import load
from lightkeeper.values.errors import LightkeeperError

_COULD_NOT_RUN = 2
"""As for a usage error, because 1 means that something was found."""


def register(subparsers: Subparsers) -> None:
    summary = "let bots look for bugs in your plugins, and write each one as a test"
    parser = subparsers.add_parser("explore", help=summary, description=summary)
    add = parser.add_argument
    add("--seconds", type=_seconds, default=60, metavar="N", help="how long the bots play (default: %(default)s)")
    add(
        "--output", type=Path, default="test_found.py", metavar="FILE", help="where the tests go (default: %(default)s)"
    )
    add("--setup", type=Path, metavar="FILE", help="a Python file with plugins, set_up and invariant_* functions")
    add("--op", action="store_true", help="the bots join as operators")
    add("--permission", action="append", default=[], metavar="NODE", help="the bots join with this permission")
    exclude = "never send this command: a name, its first words or a glob, such as 'shop reload'. May be repeated"
    add("--exclude", type=_pattern, action="append", default=[], metavar="COMMAND", help=exclude)
    add("--server-commands", action="store_true", help="send the server's own commands too")
    add_server_and_seed(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    if importlib.util.find_spec("hypothesis") is None:
        print("lightkeeper: explore needs Hypothesis. Install it with: pip install hypothesis", file=sys.stderr)
        return _COULD_NOT_RUN
    from lightkeeper.explore.campaign import Campaign, Options
    from lightkeeper.explore.setup_file import load_setup
    from lightkeeper.explore.writing import require_writable

    try:
        with environment(args.server or {}):
            settings, output = load(), args.output.expanduser().resolve()
            require_writable(output)
            setup = load_setup(args.setup and args.setup.expanduser(), op=args.op, permissions=args.permission)
            seed = next(each for each in (args.seed, settings.seed, random.randrange(10**9)) if each is not None)
            exclude = [pattern for patterns in args.exclude for pattern in patterns]
            options = Options(args.seconds, output, seed, setup, exclude, args.server_commands)
            findings = Campaign(options, settings, lambda text: print(printable(text), flush=True)).run()
    except (LightkeeperError, OSError) as error:
        print(f"lightkeeper: {printable(str(error))}", file=sys.stderr)
        return _COULD_NOT_RUN
    return Exit.FAILED if findings else Exit.PASSED


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0, such as 60")
    return seconds


def _pattern(text: str) -> list[str]:
    patterns = [each.strip() for each in text.split(",")]
    if not all(each.removeprefix("/") for each in patterns):
        raise argparse.ArgumentTypeError(f"{text!r} does not name a command. Write one such as 'shop reload'.")
    return patterns
