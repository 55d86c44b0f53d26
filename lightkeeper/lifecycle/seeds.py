"""Seeds: one number repeats a test, and the class set-up that came before it."""

import random

_ENTROPY = random.SystemRandom()
# All seeds of a run end in the same digits, and class set-up draws from those alone.
_SHARED_SPAN = 10**5
_SHARED = _ENTROPY.randrange(_SHARED_SPAN)


def choose(configured: int | None) -> int:
    """A new seed for one test, unless the user gave one."""
    return _ENTROPY.randrange(1, 10**7) * _SHARED_SPAN + _SHARED if configured is None else configured


def for_class(seed: int) -> int:
    return seed % _SHARED_SPAN


def seed_random(seed: int, name: str) -> int:
    """Seed `random` for the test or class `name`, and return the seed of its generated names.

    The name takes part, so that two tests that are given one seed still get different bots.
    """
    random.seed(f"{seed} {name}")
    return random.getrandbits(64)
