"""Users get a wheel, and every other test runs on the checkout, so the two must hold the same files."""

import shutil
import subprocess
import sys
import tempfile
import unittest
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("lightkeeper/", "lightkeeper_doubles/")


class WheelTest(unittest.TestCase):
    def test_it_is_pure_python_and_holds_exactly_the_tracked_files_of_both_packages(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        tracked = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True).split("\0")[:-1]
        # It is built from a copy, since what an earlier build left in the checkout could fill a gap.
        for name in tracked:
            (folder / "source" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(ROOT / name, folder / "source" / name)
        build = ["pip", "wheel", "--quiet", "--disable-pip-version-check", "--no-deps", "--wheel-dir", folder]
        subprocess.run([sys.executable, "-m", *build, folder / "source"], check=True)

        (wheel,) = folder.glob("*-py3-none-any.whl")
        with zipfile.ZipFile(wheel) as archive:
            shipped = {name for name in archive.namelist() if ".dist-info/" not in name}
        expected = {name for name in tracked if name.startswith(PACKAGES)}
        self.assertIn("lightkeeper/__init__.py", expected)
        self.assertEqual(shipped, expected, "correct package-data in pyproject.toml")
