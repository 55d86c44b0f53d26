"""The line that runs a test again, given to this system's own shell."""

import json
import subprocess
import sys
import unittest
from unittest import mock

from lightkeeper.runner.rerun import Rerun


class RerunTest(unittest.TestCase):
    def test_each_word_reaches_the_program_as_it_was(self):
        options = ["--server", "C:\\my servers\\", "a&b", "<c>", "x,y;z", "(d)"]
        with mock.patch.object(sys, "argv", ["lightkeeper"]):
            line = Rerun(options=options).command(None, "shop.Test", 7)
        echo = f'"{sys.executable}" -S -c "import json, sys; print(json.dumps(sys.argv[1:]))"'
        words = json.loads(subprocess.check_output(f"{echo} {line}", shell=True))
        self.assertEqual(words, ["lightkeeper", "test", r"--filter=^shop\.Test(\.|$)", *options, "--seed", "7"])
