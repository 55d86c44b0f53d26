"""Telling the user why a first run is slow."""

import sys


def announce(message: str) -> None:
    print(f"lightkeeper: {message}", file=sys.stderr, flush=True)
