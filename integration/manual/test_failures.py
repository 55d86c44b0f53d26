"""Where the manual breaks an example and shows the failure, that is what happens."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from tests.test_docs import PAGES, ROOT, run_tests

BREAK = re.compile(r"<!-- breaks: (docs/examples/[^/]+)/(\S+) -->\n```diff\n(.*?)```\n\n```text\n(.*?)```", re.DOTALL)


def side(diff, sign):
    return "".join(line[1:] for line in diff.splitlines(keepends=True) if line.startswith(sign))


class FailuresTest(unittest.TestCase):
    def test_the_test_above_each_change_fails_as_shown(self):
        for page in PAGES:
            text = page.read_text(encoding="utf-8")
            found = list(BREAK.finditer(text))
            self.assertEqual(len(found), text.count("\n```diff\n"), page)
            self.assertTrue(found or page.parent.name != "guides", f"{page} shows no failure")
            for change in found:
                test = re.findall(r"def (test_\w+)", text[: change.start()])[-1]
                with self.subTest(page=page.name, test=test), tempfile.TemporaryDirectory() as folder:
                    self.assert_fails(Path(folder), test, *change.groups())

    def assert_fails(self, folder, test, example, file, diff, failure):
        shutil.copytree(ROOT / example, folder, ignore=shutil.ignore_patterns(".*", "__pycache__"), dirs_exist_ok=True)
        source = (folder / file).read_text(encoding="utf-8")
        self.assertEqual(source.count(side(diff, "-")), 1)
        (folder / file).write_text(source.replace(side(diff, "-"), side(diff, "+")), encoding="utf-8")

        printed = run_tests(folder, "minestom" if file.endswith(".java") else "fake", "-k", f"*.{test}")

        self.assertRegex(printed, r"Ran 1 test in \S+\n\nFAILED \(failures=1\)", printed)
        self.assertRegex(printed, re.escape(failure).replace("…", r"\w+"), printed)
