"""A key that a test changes while the server runs."""

import json

from conformance.scenario import Scenario
from lightkeeper import CommandFailedError, InvalidArgumentError, start

FILE = "rules.json"


class ConfigScenario(Scenario):
    def setUp(self):
        self.file = self.server.directory / FILE
        self.file.write_text('{"lives": 3, "mode": "easy"}')
        self.addCleanup(self.file.unlink, missing_ok=True)

    def test_the_plugin_reads_the_change_and_then_its_end(self):
        read = []

        def rules(platform):
            platform.register_command("rules", lambda sender, words: read.append(json.loads(self.file.read_text())))

        with start(plugins=[rules]) as session:
            session.server.set_config(FILE, {"lives": 1}, reload="rules")
            session.server.set_config(FILE, {"mode": "hard"}, reload="rules")

        self.assertEqual([tuple(each.values()) for each in read], [(1, "easy"), (1, "hard"), (1, "easy"), (3, "easy")])

    def test_a_key_that_cannot_be_set_changes_nothing(self):
        with self.assertRaisesRegex(InvalidArgumentError, "lives is a single value"):
            self.server.set_config(FILE, {"mode": "hard", "lives.most": 1})

        self.assertEqual(json.loads(self.file.read_text())["mode"], "easy")

    def test_a_reload_command_that_fails_fails_the_test(self):
        with start() as session, self.assertRaisesRegex(CommandFailedError, "the reload command 'rulez' failed"):
            session.server.set_config(FILE, {"lives": 1}, reload="rulez")

        self.assertEqual(json.loads(self.file.read_text())["lives"], 3)
