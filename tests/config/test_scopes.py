"""How long a changed key lasts, and how the layers of `config` merge. These run on the fake server."""

from types import SimpleNamespace

import yaml

from lightkeeper import InvalidArgumentError, LightkeeperTestCase, SettingsError, fresh_server, start
from lightkeeper.settings import parse
from lightkeeper_doubles.backend import FakeBackend
from tests.case.scripted import OnScriptedBackend

FILE = "plugins/Shop/config.yml"


def values(server):
    return yaml.safe_load((server.directory / FILE).read_text())["shop"]


def starts(server):
    return sum("has started" in line for line in server.output())


class ConfigScopeTest(OnScriptedBackend):
    def setUp(self):
        super().setUp()
        self.entry_points.return_value = [SimpleNamespace(load=lambda: FakeBackend)]
        for overlay, value in (("overlay", 0), ("other", 9)):
            (self.folder / overlay / FILE).parent.mkdir(parents=True)
            (self.folder / overlay / FILE).write_text(yaml.safe_dump({"shop": dict.fromkeys("abcd", value)}))
        self.configure(f'server = "fake"\nstrict = true\noverlay = "overlay"\n[config."{FILE}"]\nshop.a = 1')

    def test_the_layers_merge_and_a_later_overlay_discards_none(self):
        seen = []

        @fresh_server(config={FILE: {"shop.b": 2, "shop.c": 2}})
        class Fresh(LightkeeperTestCase):
            @fresh_server(overlay="other", config={FILE: {"shop": {"c": 3}}})
            def test_it(self):
                seen.append(values(self.server))

        class Shared(LightkeeperTestCase):
            def test_it(self):
                seen.append(values(self.server))

        self.passes(Fresh, Shared)
        self.assertEqual(seen, [{"a": 1, "b": 2, "c": 3, "d": 9}, {"a": 1, "b": 0, "c": 0, "d": 0}])

    def test_without_a_reload_command_the_next_test_gets_a_restarted_server(self):
        seen = []

        class Case(LightkeeperTestCase):
            def test_a(self):
                self.server.set_config(FILE, {"shop.b": 2}).set_config("new.yml", {"+x": 1})
                self.test_b()

            def test_b(self):
                seen.append(
                    (values(self.server)["b"], (self.server.directory / "new.yml").exists(), starts(self.server))
                )

        self.passes(Case)
        self.assertEqual(seen, [(2, True, 1), (0, False, 2)])

    def test_a_change_by_the_class_lasts_for_its_tests(self):
        seen = []

        class Case(LightkeeperTestCase):
            @classmethod
            def setUpClass(cls):
                cls.server.set_config(FILE, {"shop.b": 2})

            def test_it(self):
                self.server.set_config(FILE, {"shop.b": 3})

            @classmethod
            def tearDownClass(cls):
                seen.append((values(cls.server)["b"], cls.server.is_running()))

        self.passes(Case)
        with start() as session:
            self.assertEqual([*seen, values(session.server)["b"]], [(2, True), 0])

    def test_a_misspelt_key_fails_a_strict_test(self):
        class Case(LightkeeperTestCase):
            @fresh_server(config={FILE: {"shpo.a": 2}})
            def test_it(self):
                self.server.is_running()

        self.assertIn("has no key 'shpo.a', so config adds it. Did you mean 'shop.a'?", self.only_problem(Case))

    def test_the_fake_refuses_java_plugins(self):
        class Case(LightkeeperTestCase):
            @fresh_server(without_plugins=["Vault"])
            def test_it(self):
                self.server.is_running()

        self.assertIn("UnsupportedError", self.only_problem(Case))

    def test_plugins_cannot_change_under_a_scope_that_shares_the_server(self):
        with start() as outer, start() as inner:
            outer.server.is_running()
            with self.assertRaisesRegex(InvalidArgumentError, "Give the test its own with @fresh_server"):
                inner.server.restart(without_plugins=["Vault"])
            self.assertEqual(starts(outer.server), 1)

    def test_wrong_options_are_refused(self):
        with self.assertRaisesRegex(InvalidArgumentError, "A Python plugin goes in `plugins`"):
            fresh_server(add_plugins=[print])
        with self.assertRaisesRegex(SettingsError, "names 'server'.*in quotes"):
            parse({"config": {"server": {"properties": {"pvp": False}}}}, self.folder)
