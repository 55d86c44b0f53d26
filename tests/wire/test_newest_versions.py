"""26.2 and 26.3, which minecraft-protocol does not know, byte by byte. docs/bot-protocols.md names the sources."""

import struct
import unittest

from lightkeeper.values.errors import UnsupportedError
from lightkeeper.wire.codec import string
from lightkeeper.wire.versions import State, known_versions, protocol_for
from tests.wire.peers import Peer, nbt_text

POSITION = (1 << 38 | 3 << 12 | 2).to_bytes(8)


class VersionsTest(unittest.TestCase):
    def test_releases_have_their_protocol_numbers(self):
        expected = {
            "1.12.2": 340, "1.21.4": 769, "1.21.5": 770, "1.21.6": 771, "1.21.7": 772, "1.21.8": 772, "1.21.9": 773,
            "1.21.10": 773, "1.21.11": 774, "26.1": 775, "26.1.1": 775, "26.1.2": 775, "26.2": 776, "26.3": 777,
        }  # fmt: skip
        self.assertEqual({version: protocol_for(version).number for version in known_versions()}, expected)

    def test_an_unknown_release_is_refused_with_the_known_ones(self):
        with self.assertRaisesRegex(UnsupportedError, r"Minecraft 1\.20\.4.*1\.12\.2, 1\.21\.4, .*26\.3"):
            protocol_for("1.20.4")

    def test_sound_ids_follow_each_version(self):
        for version, id, key in [
            ("26.1", 1901, "minecraft:item.nautilus_saddle_equip"),
            ("26.1", 1902, "unknown:1902"),
            ("26.2", 1967, "minecraft:entity.small_sulfur_cube.eat"),
            ("26.3", 496, "minecraft:block.deadbush.idle"),
            ("26.3", 1990, "minecraft:block.red_shrub.place"),
        ]:
            self.assertEqual(protocol_for(version).sound(id), key)


class From26_2Test(unittest.TestCase):
    def test_teams_put_their_texts_first_and_may_have_no_colour(self):
        for version in ("26.2", "26.3"):
            for color in (b"\0", b"\1\x0c"):
                peer = Peer(version)
                peer.send("scoreboard_objective", string("side"), b"\0", nbt_text("Game"), b"\0\0")
                peer.send("scoreboard_display_objective", b"\1", string("side"))
                peer.send("scoreboard_score", string("x"), string("side"), b"\1\0\0")
                texts = map(nbt_text, ("Team", "[", "]"))
                peer.send("teams", string("t"), b"\0", *texts, b"\1\1", color, b"\3", b"\1", string("x"))
                self.assertEqual(peer.client.screen.sidebar().lines[0].text, "[x]")


class From26_3Test(unittest.TestCase):
    def setUp(self):
        self.peer = Peer("26.3")
        self.client = self.peer.client

    def test_ids_have_moved(self):
        arriving = self.client.protocol.clientbound
        ids = {"keep_alive": 0x2D, "respawn": 0x54, "start_configuration": 0x78, "system_chat": 0x7C, "transfer": 0x84}
        self.assertEqual({name: arriving[State.PLAY].index(name) for name in ids}, ids)
        self.assertEqual(arriving[State.CONFIGURATION].index("select_known_packs"), 0x0F)
        ids = {"held_item_slot": 0x36, "spectate": 0x40, "use_item": 0x43}
        self.assertEqual({name: self.client.protocol.serverbound[State.PLAY][name] for name in ids}, ids)

    def test_confirming_a_teleport_carries_the_position(self):
        self.peer.send("position", b"\5", struct.pack(">ddd24xffI", 1, 2, 3, 4, 5, 0))
        self.assertEqual(self.peer.heard(), [b"\0\5" + struct.pack(">dddff", 1, 2, 3, 4, 5), b"\x2c"])

    def test_each_move_ends_a_client_tick(self):
        self.client.move(1, 2, 3)
        self.assertEqual(self.peer.heard(), [b"\x1e" + struct.pack(">ddd?", 1, 2, 3, True), b"\x0d"])

    def test_a_swing_is_a_punch(self):
        self.client.swing()
        self.assertEqual(self.peer.heard(), [b"\x2e"])

    def test_block_actions_after_the_first_are_renumbered(self):
        for stage in ("start", "cancel", "finish"):
            self.client.dig(stage, (1, 2, 3))
        self.client.drop(True)
        self.client.drop(False)
        self.assertEqual([tuple(packet[:2]) for packet in self.peer.heard()], [(0x29, n) for n in (0, 2, 3, 4, 5)])

    def test_a_signs_side_follows_its_lines(self):
        self.peer.send("open_sign_entity", POSITION, b"\1")
        self.client.update_sign(["a"])
        self.assertEqual(self.peer.heard(), [b"\x3e" + POSITION + b"\1a\0\0\0\1"])

    def test_a_chat_filter_mask_is_counted_in_bytes(self):
        head, mask = bytes(19) + string("hi") + bytes(18), b"\2\3abc"
        (event,) = self.peer.send("player_chat", head, mask, b"\1", nbt_text("Sam"), b"\0")
        self.assertEqual(event.component.text, "<Sam> hi")
