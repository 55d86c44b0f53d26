"""`lightkeeper explore`."""

import argparse
import importlib.util
import math
import random
import re
import sys
from pathlib import Path

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.runner.options import add_server_and_seed
from lightkeeper.runner.run import Exit, environment
from lightkeeper.settings import load
from lightkeeper.values.errors import LightkeeperError
from lightkeeper.values.terminal import printable

_SECONDS = 60
_COULD_NOT_RUN = 2
"""As for a usage error, because 1 means that something was found."""


def register(subparsers: Subparsers) -> None:
    summary = "let bots look for bugs in your plugins, and write each one as a test"
    parser = subparsers.add_parser("explore", help=summary, description=summary)
    add = parser.add_argument
    add("--seconds", type=_seconds, metavar="N", help=f"how long the bots play (default: {_SECONDS})")
    add("--rounds", type=_rounds, metavar="N", help="stop after N rounds. With --seed, that repeats a run")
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
            seconds = args.seconds or (math.inf if args.rounds else _SECONDS)
            options = Options(seconds, output, seed, setup, exclude, args.server_commands, args.rounds)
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


def _rounds(text: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", text.strip()):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _pattern(text: str) -> list[str]:
    patterns = [each.strip() for each in text.split(",")]
    if not all(each.removeprefix("/") for each in patterns):
        raise argparse.ArgumentTypeError(f"{text!r} does not name a command. Write one such as 'shop reload'.")
    return patterns
