import unittest

from lightkeeper.plugin import LocaleMessage
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper_doubles import Locales, Plugins, Senders


class LocaleTest(unittest.TestCase):
    def test_each_reader_gets_the_nearest_language(self):
        world = Locales.per_player_locale()
        texts = {"en_gb": "Hallo {who}", "en_us": "Hi {who}", "pt-BR": "Oi {who}", "de_de": "Tag"}
        readers = [world.reader(locale, locale) for locale in ("en_GB", "en_au", "pt_pt", "de_de", "ja_jp")]
        for player in world.online_players():
            LocaleMessage("hello", texts).send(player, who="{who}")
        expected = [["Hallo {who}"], ["Hi {who}"], ["Oi {who}"], ["Tag"], ["Hi {who}"]]
        self.assertEqual([reader.messages for reader in readers], expected)

    def test_the_plugins_language_is_the_fallback(self):
        plugin = Plugins.fake("Shop", "unused")
        Plugins.set_language(plugin, "pt_br")
        message = Locales.message(plugin, "hello", en_us="Hi", pt_br="Oi")
        self.assertEqual(message.text_for(Senders.player("Yuki", locale="ja_jp")), "Oi")
        self.assertEqual(message.text_for(Senders.console()), "Hi")

    def test_slips_are_refused_at_once(self):
        cases = [
            ({"de_de": "Tag"}, "no text in its default locale"),
            ({"en_us": "Hi {who}", "de_de": "Tag {wer}"}, r"\['wer'\] in de_de"),
            ({"en_us": "Hi {who"}, "must write fields"),
            ({"en_us": "Hi {who.__class__}"}, "must write fields"),
        ]
        for texts, problem in cases:
            with self.subTest(texts), self.assertRaisesRegex(InvalidArgumentError, problem):
                LocaleMessage("hello", texts)
        with self.assertRaisesRegex(InvalidArgumentError, "needs a value for who"):
            LocaleMessage("hello", {"en_us": "Hi {who}"}).send(Senders.console())
