"""Generated names for bots and worlds."""

import random
from collections import Counter


class Names:
    """Names that never repeat, and that follow a seed without touching the `random` module's own stream."""

    def __init__(self) -> None:
        self.seed = random.SystemRandom().getrandbits(32)
        self._drawn: Counter[int] = Counter()
        self._used: set[str] = set()

    def next(self, prefix: str) -> str:
        while True:
            self._drawn[self.seed] += 1
            digits = random.Random(f"{self.seed}/{self._drawn[self.seed]}").getrandbits(32)
            name = f"{prefix}{digits:08x}"
            if name not in self._used:
                self._used.add(name)
                return name
