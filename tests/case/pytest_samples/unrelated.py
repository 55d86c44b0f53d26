import sys


def test_it(tmp_path):
    print("loaded:", *sorted(name for name in sys.modules if name.startswith("lightkeeper")))
