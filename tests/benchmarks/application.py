"""An action in an application with its own Player class, and on our host: python -m tests.benchmarks.application"""

from tests.benchmarks.__main__ import HERE, ours

ACTIONS = 2000
TARGET = 2

if __name__ == "__main__":
    host = ours("action", ACTIONS)["seconds"]
    application = ours("action", ACTIONS, LIGHTKEEPER_SETTINGS=str(HERE / "application.toml"))["seconds"]
    print(f"Median of {ACTIONS}: {host * 1000:.2f} ms on the host, {application * 1000:.2f} ms in an application")
    print(f"That is {application / host:.2f} times as long. The target is at most {TARGET}.")
