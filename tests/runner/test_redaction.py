"""What the report of `doctor --live` must not hold."""

import os
import tempfile
import unittest
from pathlib import Path
from unittest import mock

from lightkeeper.runner.live_doctor.redaction import redact
from lightkeeper.settings import Settings


class RedactionTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve() / "Ann O'Brien"
        self.root = self.home / "shop"
        (self.root / "overlay").mkdir(parents=True)
        self.enterContext(mock.patch.dict(os.environ, HOME=str(self.home), USERPROFILE=str(self.home)))

    def redact(self, text, **settings):
        return redact(text, Settings(root=self.root, **settings))

    def test_a_secret_is_known_by_its_form(self):
        for text, expected in (
            ("from https://me:s3cr@t@repo.example.org", "from https://repo.example.org"),
            ("POST https://example.org/api/hooks/1/s3cret failed", "POST https://example.org/<hidden> failed"),
            ("jdbc:mysql://db:3306/shop?user=a&password=s3cret", "jdbc:mysql://db:3306/<hidden>"),
            ('{"apiKey": "two words", "port": 1}', '{"apiKey": <hidden>, "port": 1}'),
            ("-Ddb.password=s3cret -Xmx1g", "-Ddb.password=<hidden> -Xmx1g"),
            ("Authorization: Bearer s3cret", "Authorization: Bearer <hidden>"),
            ("write to ann@example.org.", "write to <hidden>."),
        ):
            self.assertEqual(self.redact(text), expected)

    def test_a_secret_of_the_project_or_the_environment_is_known_with_no_name_beside_it(self):
        (self.root / "overlay/config.yml").write_text("db:\n  password: 'from overlay'\n  host: localhost")
        (self.root / "lightkeeper.toml").write_text('maven_repositories = ["https://me:in%21toml@example.org"]')
        settings = {"file": self.root / "lightkeeper.toml", "overlay": self.root / "overlay"}
        with mock.patch.dict(os.environ, SHOP_TOKEN="from-environment"):
            text = "from overlay|in!toml|from-environment|from-property|my contact|localhost"
            shown = self.redact(text, jvm_args=("-Dx=from-property",), user_agent="my contact", **settings)
        self.assertEqual(shown, "<hidden>|" * 5 + "localhost")

    def test_the_home_folder_is_hidden_however_it_is_spelled(self):
        self.assertEqual(self.redact(str(self.root / "a.jar")), str(Path("<project>", "a.jar")))
        jar = self.home / ".m2" / "a.jar"
        for spelling in (str(jar), jar.as_posix(), jar.as_uri(), repr(str(jar)), str(jar).upper()):
            self.assertNotIn("brien", self.redact(spelling).lower())

    def test_what_helps_to_find_a_bug_stays(self):
        for text in (
            "at net.minestom.server.Tick.run(Tick.java:12) ~[java.base@21.0.1/:?]",
            "tests passed: 12, author: Ann, keyboard: none",
            "Read https://aka.ms",
        ):
            self.assertEqual(self.redact(text), text)
