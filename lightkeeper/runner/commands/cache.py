"""`lightkeeper cache prune`."""

import argparse

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.settings import load


def register(subparsers: Subparsers) -> None:
    actions = subparsers.add_parser("cache", help="look after the cache").add_subparsers(required=True)
    summary = "list the cache entries that have not been used lately, and with --yes delete them"
    parser = actions.add_parser("prune", help=summary, description=summary)
    parser.add_argument("--days", type=_days, help="unused for this long; 0 is all (default: cache_expiry_days)")
    parser.add_argument("--yes", action="store_true", help="delete them; without this it is a dry run")
    parser.set_defaults(run=run)


def _days(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision.cache import Cache
    from lightkeeper.provision.files import disk_errors

    settings = load()
    cache = Cache(settings)
    days = settings.cache_expiry_days if args.days is None else args.days
    with disk_errors(f"prune the cache in {cache.root}"):
        pruned = cache.prune(days, delete=args.yes)
    for entry in pruned:
        print(f"{entry.size / 1e6:8.1f} MB  unused for {entry.idle_days:3} days  {entry.folder}")
    total = f"{sum(entry.size for entry in pruned) / 1e6:.1f} MB"
    if not pruned:
        print(f"Nothing in {cache.root} has been unused for {days} days.")
    else:
        print(f"Deleted {total}." if args.yes else f"This was a dry run. Add --yes to delete these {total}.")
    return 0
