import unittest

from lightkeeper import InvalidArgumentError, Item
from lightkeeper.plugin import Menu, Text
from lightkeeper.plugin.text import message_to_player


class SendableTest(unittest.TestCase):
    def test_text_must_fit_in_65535_bytes_of_modified_utf_8(self):
        uses = [Menu, lambda text: Item("stone", lore=[text]), lambda text: message_to_player([Text("", hover=text)])]
        for use in uses:
            for character, most in ("x", 65_535), ("\0", 32_767), ("世", 21_845), ("🙂", 10_922):
                use(character * most)
                self.assertRaisesRegex(InvalidArgumentError, "at most 65,535", use, character * (most + 1))
