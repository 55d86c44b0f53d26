"""`lightkeeper cleanup`."""

import argparse

from lightkeeper.runner.commands.subparsers import Subparsers
from lightkeeper.settings import load


def register(subparsers: Subparsers) -> None:
    summary = "delete the work folders that failed runs left, and the manifest"
    subparsers.add_parser("cleanup", help=summary, description=summary).set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from lightkeeper.provision import folders, manifest

    settings = load()
    if settings.skip:
        print("Nothing was deleted: skip is set.")
        return 0
    found = folders.existing(settings)
    for folder in found:
        if folders.is_in_use(folder):
            print(f"Kept {folder}: its tests are still running.")
        else:
            folders.remove(folder)
            print(f"Deleted {folder}")
    if manifest.remove(settings):
        print(f"Deleted {settings.manifest}")
    elif not found:
        print("Nothing to delete.")
    return 0
