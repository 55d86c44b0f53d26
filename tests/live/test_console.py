import tempfile
import unittest
from pathlib import Path

from lightkeeper.live.console import MAX_LINE_BYTES, MAX_LINES, ConsoleFile


class ConsoleTest(unittest.TestCase):
    def setUp(self):
        self.console = ConsoleFile(Path(self.enterContext(tempfile.TemporaryDirectory()), "console.log"))

    def print(self, data):
        with self.console.file.open("ab") as file:
            file.write(data)

    def test_a_line_is_shown_before_its_end_and_only_once_after_it(self):
        self.print(b"one\r\n\x1b[31mtw")
        self.assertEqual(self.console.lines(), ["one", "tw"])
        self.print(b"o\x1b[0m \xff\n")
        self.assertEqual(self.console.lines(), ["one", "two �"])

    def test_a_flood_keeps_the_newest_lines_and_counts_the_rest(self):
        self.print(b"old\n" * 7 + b"new\n" * (MAX_LINES - 1) + b"x" * MAX_LINE_BYTES * 2 + b"\n")
        lines = self.console.lines()
        self.assertRegex(lines[0], r"^\[7 earlier lines")
        cut = f"{'x' * MAX_LINE_BYTES} [{MAX_LINE_BYTES} more bytes are only in {self.console.file}]"
        self.assertEqual(lines[1:], ["new"] * (MAX_LINES - 1) + [cut])
        self.assertEqual(self.console.since(24), ["old"] + ["new"] * (MAX_LINES - 1) + ["x" * MAX_LINE_BYTES * 2])

    def test_the_tail(self):
        self.assertEqual(self.console.tail(), "The console is empty.")
        self.print(b"".join(b"%d\n" % number for number in range(50)))
        self.assertEqual(self.console.tail().splitlines()[:2], ["The console ends:", "  10"])
