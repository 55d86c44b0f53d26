"""From saving a test file to the watch's first result, on the default server: `python -m tests.benchmarks.watch`."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from tests.runner.watching import Watching

SHOP = Path(__file__).parents[2] / "docs" / "examples" / "shop"
EDITS = 10
TARGET_SECONDS = 1


def main():
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = shutil.copytree(SHOP, Path(scratch, "shop"), ignore=shutil.ignore_patterns(".*", "__pycache__"))
        (folder / "lightkeeper.toml").write_text('strict = true\nplugins = [{ source = "plugin" }]')
        file, seconds = folder / "test_shop.py", []
        source = file.read_text()
        with Watching(folder) as watch:
            watch.until()
            for number in range(EDITS):
                began = time.perf_counter()
                file.write_text(source.replace("test_a_second", f"test_a_{number}_second"))
                watch.until(rf"OK \] .*test_a_{number}_second")
                seconds.append(time.perf_counter() - began)
                watch.until()
    figures = f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s of {EDITS}"
    print(f"watch, from a saved test to its result: {figures} (target: under {TARGET_SECONDS} s)")


if __name__ == "__main__":
    main()
