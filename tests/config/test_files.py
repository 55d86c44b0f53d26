"""Setting keys in files of each format."""

import copy
import json
import tempfile
import tomllib
import unittest
from pathlib import Path

import javaproperties
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from lightkeeper import config
from lightkeeper.scope import Scope
from lightkeeper.values.changes import config_changes
from lightkeeper.values.errors import InvalidArgumentError, SettingsError

YAML = """\
# Café settings
economy:
  start: 0   # coins
  symbol: '€'

  # The end of the section.
pvp: on
opens: 12:30
mode: 0755
motd: |
  Grüß dich
  # not a comment
kits:
- name: tools
  items: [axe, {type: pick}]
nicknames:
permissions:
  shop.buy: true
"""


class FilesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scope = Scope(strict=True)
        self.scope.open()
        self.addCleanup(self.scope.close)

    def changed(self, name, content, keys, defaults=None):
        if content is not None:
            (self.folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        readers = {name: text.encode for name, text in (defaults or {}).items()}
        config.apply(self.folder, config_changes({name: keys}), readers)
        return (self.folder / name).read_bytes().decode(errors="surrogateescape")

    def test_yaml_changes_only_in_the_text_of_the_key(self):
        cases = [
            ({"economy.start": 100}, "start: 0 ", "start: 100 "),
            ({"economy": {"symbol": "no"}}, "'€'", '"no"'),
            ({"+economy.bank.rate": 0.5}, "'€'\n", '\'€\'\n  "bank": {"rate": 0.5}\n'),
            ({"motd": "a\nb: §c"}, "|\n  Grüß dich\n  # not a comment", '"a\\nb: §c"'),
            ({"kits": []}, "\n- name: tools\n  items: [axe, {type: pick}]", " []"),
            ({"kits.0.items.1.type": None}, "pick", "null"),
            ({"+kits.0.items.1.count": 2}, "pick", 'pick, "count": 2'),
            ({"+nicknames.alex": "Al"}, "nicknames:", 'nicknames: {"alex": "Al"}'),
            ({"permissions.shop.buy": False}, "buy: true", "buy: false"),
            ({"+permissions.shop.sell": True}, "buy: true\n", 'buy: true\n  "shop.sell": true\n'),
        ]
        for keys, old, new in cases:
            with self.subTest(keys):
                self.assertEqual(self.changed("a.yml", YAML, keys), YAML.replace(old, new))
        self.assertEqual(self.scope.warnings, [])

    def test_a_file_from_windows_keeps_its_values_and_line_ends(self):
        files = {
            "a.yml": ("# é\nname: é\nn: 1\n", "n: 1", "n: 2"),
            "a.json": (
                '{\n  // é\n  "name": "é // x", "big": 0.10000000000000000001,\n  "n": 1\n}\n',
                ": 1\n",
                ": 2\n",
            ),
            "a.toml": ('# é\nname = "é"\nn = 1  # one\n', "= 1", "= 2"),
            "a.properties": ("n=1\n# é\nname : é\\\n  x\n", "n=1", "n=2"),
        }
        for name, (text, old, new) in files.items():
            with self.subTest(name):
                saved = "\ufeff" + text.replace("\n", "\r\n")
                self.assertEqual(self.changed(name, saved, {"n": 2}), text.replace(old, new).replace("\n", "\r\n"))

    def test_latin_1_properties_keep_their_bytes_and_a_value_stays_text(self):
        self.changed("a.properties", b"name=caf\xe9\nrcon=x", {"+rcon.port": True, "+motd": "é\nop=true"})
        self.assertEqual(
            javaproperties.loads((self.folder / "a.properties").read_bytes()),
            {"name": "café", "rcon": "x", "rcon.port": "true", "motd": "é\nop=true"},
        )

    def test_a_change_does_not_spread_through_an_alias(self):
        text = "base: &b {hp: 1, at: 12:30}\ncopy: *b\nmore:\n  <<: *b\n  mp: 010\n"
        for key in ("base", "copy", "more"):
            expected = json.loads(json.dumps(yaml.safe_load(text)))
            expected[key]["hp"] = 9
            changed = self.changed("a.yml", text, {f"{key}.hp": 9})
            self.assertEqual(yaml.safe_load(changed), expected)
            self.assertIn("at: 12:30", changed)

    def test_a_key_on_a_line_of_its_own(self):
        self.assertEqual(self.changed("a.yml", "? long\n: - 1\nb: 2\n", {"long": 3}), "? long\n: 3\nb: 2\n")

    def test_a_missing_file_starts_as_the_default(self):
        self.assertEqual(self.changed("a.yml", None, {"b": 3}, {"a.yml": "a: 1\nb: 2\n"}), "a: 1\nb: 3\n")

    def test_an_empty_file_takes_new_keys(self):
        for name, content, load in (
            ("a.yml", "# nothing", yaml.safe_load),
            ("b.yml", "---\n", yaml.safe_load),
            ("c.yml", "{}\n", yaml.safe_load),
            ("a.json", None, json.loads),
            ("a.toml", None, tomllib.loads),
        ):
            self.assertEqual(load(self.changed(name, content, {"+a": {"b": 1, "c": 2}})), {"a": {"b": 1, "c": 2}})
        self.assertEqual(self.scope.warnings, [])

    def test_an_unknown_key_or_file_warns_with_the_nearest(self):
        self.changed("a.yml", YAML, {"economy.strat": 1})
        self.changed("confg.yml", None, {"a": 1}, {"config.yml": "a: 0"})
        self.changed("server.properties", "difficulty=easy", {"dificulty": "hard"})
        nearest = [warning.partition("Did you mean ")[2].partition("?")[0] for warning in self.scope.warnings]
        self.assertEqual(nearest, ["'economy.start'", "'config.yml'", "'difficulty'"])

    def test_a_key_that_the_default_or_the_server_supplies_does_not_warn(self):
        self.assertEqual(self.changed("a.yml", "a: 5", {"b": 3}, {"a.yml": "a: 1\nb: 2\n"}), 'a: 5\n"b": 3')
        self.changed("server.properties", None, {"difficulty": "hard"})
        self.assertEqual(self.scope.warnings, [])

    def test_what_cannot_be_changed_is_refused_and_left_as_it_was(self):
        bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
        for name, content, keys, message in (
            ("a.yml", YAML, {"pvp": 1, "pvp.worlds": 1}, "pvp is a single value"),
            ("a.yml", YAML, {"kits.1.name": 1}, "kits is a list of 1"),
            ("a.yml", "a:\n\tb: 1", {"a.b": 2}, "(?s)not valid YAML.*line 2"),
            ("a.yml", "a: é".encode("cp1252"), {"a": 2}, "not UTF-8"),
            ("a.properties", "a=1".encode("utf-16"), {"a": 2}, "not UTF-8"),
            ("a.yml", bomb, {"a0": 2}, "the limit"),
            ("a.yml", "#" * (2 << 20), {"a": 2}, "larger than 1 MiB"),
            ("a.json", '{"a": 1,,}', {"a": 2}, "(?s)not valid JSON.*line 1"),
            ("a.toml", "a = 1", {"a": None}, "TOML has no null"),
            ("a.properties", "a=1", {"a": [1]}, "a property is text"),
        ):
            with self.subTest(message):
                with self.assertRaisesRegex(SettingsError, message):
                    self.changed(name, content, keys)
                self.assertEqual(
                    (self.folder / name).read_bytes(), content.encode() if isinstance(content, str) else content
                )

    def test_a_wrong_table_is_refused(self):
        for table, message in (
            ({"../a.yml": {"a": 1}}, "not a path inside"),
            ({"C:\\a.yml": {"a": 1}}, "not a path inside"),
            ({"economy.start": 1}, "Name the file first"),
            ({"a.yml": "a: 1"}, "a table of keys"),
            ({"a.yml": {"a..b": 1}}, "empty part"),
            ({"a.yml": {"a": {1, 2}}}, "must be text"),
            ("a.yml", "by file and then by key"),
        ):
            with self.subTest(message), self.assertRaisesRegex(InvalidArgumentError, message):
                config_changes(table)

    def test_every_other_value_is_kept_whatever_the_file_holds(self):
        values = st.booleans() | st.integers(-9, 9) | st.text("a é#:'\"\n-[", max_size=6)
        names = st.sampled_from(["a", "b", "on", "é"])
        trees = st.recursive(
            values, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(names, inner), max_leaves=6
        )

        @settings(max_examples=60, derandomize=True, deadline=None, database=None)
        @given(st.dictionaries(names, trees), values | st.lists(values, max_size=2), st.data())
        def check(tree, value, data):
            expected = section = copy.deepcopy(tree)
            path = [data.draw(names)]
            while isinstance(section.get(path[-1]), dict) and data.draw(st.booleans()):
                section = section[path[-1]]
                path.append(data.draw(names))
            section[path[-1]] = value
            keys = {"+" + ".".join(path): value}
            for style in ({}, {"default_flow_style": True}, {"default_style": "|"}):
                text = yaml.safe_dump(tree, allow_unicode=True, **style)
                self.assertEqual(yaml.safe_load(self.changed("a.yml", text, keys)), expected, text)
            self.assertEqual(json.loads(self.changed("a.json", json.dumps(tree, indent=1), keys)), expected)

        check()
