"""A bot refuses what a server would kick it for, and then sends nothing."""

import math
import unittest

from lightkeeper.values.errors import InvalidArgumentError, LightkeeperError, UnsupportedError
from lightkeeper.wire.versions import State
from tests.wire.peers import Peer

REFUSED = [
    ("chat", ["x" * 257], "at most 256 characters.* has 257"),
    ("chat", ["🙂" * 129], "has 258"),
    ("chat", ["a§c"], "has '§'"),
    ("chat", ["a\nb"], r"has '\\n'"),
    ("chat", ["\ud83d"], "that a player can type"),
    ("chat", ["  "], "not blank, not '  '"),
    ("chat", [5], "not 5"),
    ("chat", ["/"], "a command must be"),
    ("command", ["x" * 257], "a command must have at most 25[56]"),
    ("tab_complete", ["/" + "x" * 64], "the name of a command"),
    ("tab_complete", ["/a " + "x" * 254], "at most 256"),
    ("payload", ["No namespace, and far too long", b""], "a channel"),
    ("payload", ["a:b", bytes(32768)], "at most 32767 bytes, and has 32768"),
    ("payload", ["a:b", "text"], "must be bytes, not 'text'"),
    ("move", [0, math.nan, 0], "not nan"),
    ("move", [4e7, 0, 0], "from -30000000 to 30000000"),
    ("look", [math.inf, 0], "the yaw"),
    ("look", [0, 91], "the pitch must be a finite number from -90 to 90, not 91"),
    ("select_hotbar_slot", [9], "from 0 to 8, not 9"),
    ("dig", ["begin", (0, 0, 0)], "one of start, cancel, finish"),
    ("dig", ["start", (0, 2048, 0)], "not 2048"),
    ("use_item_on", [(0, 0, 0), "top"], "one of down, up"),
    ("use_item_on", [(0.5, 0, 0)], "not 0.5"),
    ("interact", [7], "itself"),
    ("attack", [7], "itself"),
    ("click_slot", [-1], "from 0 to 45, not -1"),
    ("click_slot", [46], "not 46"),
    ("click", [0, 0, 7], "mode"),
    ("click", [0, 41, 0], "button"),
    ("click_number_key", [0, 9], "hotbar slot"),
    ("drag", [[]], "at least one"),
    ("drag", [[1, 99]], "not 99"),
    ("rename_item", ["x" * 51], "has 51"),
    ("update_sign", ["text"], "at most 4 lines"),
    ("update_sign", [[""] * 5], "at most 4 lines"),
    ("update_sign", [["x" * 81]], "has 81"),
    ("update_sign", [["x"]], "no sign editor open"),
    ("select_trade", [-1], "not -1"),
    ("send_raw", ["nonsense"], "one of abilities, .* not 'nonsense'"),
    ("send_raw", [-1], "not -1"),
    ("send_raw", [0, bytes(2**21)], "at most"),
]


class RefusalTest(unittest.TestCase):
    def test_bad_arguments(self):
        for version in ("1.12.2", "26.1.2"):
            peer = Peer(version)
            for action, arguments, message in REFUSED:
                with self.subTest(action, message=message, version=version):
                    with self.assertRaisesRegex(InvalidArgumentError, message):
                        getattr(peer.client, action)(*arguments)
                    self.assertEqual(peer.heard(), [])

    def test_text_at_the_limit_is_sent(self):
        peer = Peer()
        peer.client.chat("🙂" * 128)
        peer.client.command("x" * 256)
        self.assertEqual(len(peer.heard()), 2)

    def test_actions_outside_play(self):
        with self.assertRaisesRegex(LightkeeperError, "Alex cannot send chat_command .* in CONFIGURATION"):
            Peer(state=State.CONFIGURATION).client.command("spawn")

    def test_1_12_has_no_ping_request(self):
        with self.assertRaises(UnsupportedError):
            Peer("1.12.2").client.ping_request(1)
