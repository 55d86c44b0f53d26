"""What the guards against silent passes cost, on the fake. Run: python -m tests.benchmarks.checks"""

import os
import timeit

import lightkeeper
from lightkeeper import assert_that, eventually

CALLS = 500


def greeter(platform):
    platform.register_command("hello", lambda sender, words: None)


def main():
    os.environ["LIGHTKEEPER_SERVER"] = "fake"
    with lightkeeper.start(plugins=[greeter]) as session:
        player = session.bots.join().chat("Balance: $100")
        inventory, known_names = player.inventory(), session.server._context.server.known_names
        for name, call in {
            "a check of text": lambda: assert_that(player).received_message("$100"),
            "a check that a text is absent": lambda: assert_that(player).no.received_message("Denied"),
            "a search for an absent item": lambda: inventory.count("diamond"),
            "looking up a bot's command": lambda: known_names.has_command("hello"),
            "a wait whose function asserts": lambda: eventually(lambda: assert_that(player).is_online()),
            "a wait whose function gives a value": lambda: eventually(player.health),
        }.items():
            print(f"{name}: {min(timeit.repeat(call, number=CALLS, repeat=5)) / CALLS * 1e6:.0f} microseconds")


if __name__ == "__main__":
    main()
