"""Framing, the packet log, and streams that are broken."""

import struct
import unittest
import zlib

from lightkeeper.values.errors import MalformedDataError
from lightkeeper.values.screen import Packet
from lightkeeper.wire import log
from lightkeeper.wire.codec import Reader, string, varint
from lightkeeper.wire.events import Payload
from lightkeeper.wire.nbt import MAX_DEPTH, MAX_TAGS, read_nbt
from lightkeeper.wire.versions import State
from tests.wire.peers import Peer, frame, nbt_text

BIG = bytes(range(256)) * 200


class FramingTest(unittest.TestCase):
    def test_it_does_not_matter_where_the_stream_is_cut(self):
        bodies = [b"", b"x" * 122, b"x" * 123, b"x" * 300, BIG]
        for threshold in (-1, 0, 256):
            for step in (1, 7, 10**6):
                with self.subTest(threshold=threshold, step=step):
                    peer = Peer(threshold=threshold)
                    stream = b"".join(peer.frame("custom_payload", string("a:b"), body[:17000]) for body in bodies)
                    pieces = [stream[start : start + step] for start in range(0, len(stream), step)]
                    events = [event for piece in pieces for event in peer.client.receive(piece)]
                    self.assertEqual(events, [Payload("a:b", body[:17000]) for body in bodies])

    def test_compression_and_a_new_state_apply_within_one_read(self):
        peer = Peer(state=State.LOGIN)
        peer.client.receive(peer.frame("compress", b"\0") + frame(b"\2", 0) + frame(b"\3", 0))
        self.assertIs(peer.client.state, State.PLAY)
        self.assertEqual([p.name for p in peer.client.packets()], ["compress", "success", "finish_configuration"])

    def test_sizes_may_be_padded_to_three_bytes(self):
        stream = bytes.fromhex("878000 808000 18 01 61 ff") * 2
        self.assertEqual(Peer(threshold=256).client.receive(stream), [Payload("a", b"\xff")] * 2)

    def test_nothing_is_read_after_a_kick(self):
        peer = Peer()
        (_,) = peer.client.receive(peer.frame("kick_disconnect", nbt_text("Bye")) + b"\xff" * 9)
        self.assertEqual(peer.client.receive(b"\xff" * 9), [])

    def test_only_the_head_of_an_unused_packet_is_inflated(self):
        peer = Peer(threshold=256)
        without_its_end = zlib.compress(b"\x30" + BIG)[:-40]
        peer.client.receive(frame(varint(len(BIG) + 1) + without_its_end))
        self.assertEqual(peer.client.packets()[0].name, "update_light")

    def test_a_broken_frame_closes_the_client(self):
        for problem, data in {
            "longer than 2097151": b"\xff\xff\xff\x01",
            "ends before its id": b"\1\0",
            "id is longer": b"\4\0\x80\x80\1",
            "the limit is 8388608": frame(varint(2**23 + 1) + zlib.compress(b"\1")),
            "corrupt": frame(b"\5nonsense"),
            "claims 5 bytes and has 1": frame(b"\5" + zlib.compress(b"\1")),
        }.items():
            peer = Peer(threshold=256)
            with self.subTest(problem), self.assertRaisesRegex(MalformedDataError, problem):
                peer.client.receive(data)
            self.assertIs(peer.client.state, State.CLOSED)

    def test_a_broken_packet_is_named(self):
        with self.assertRaisesRegex(MalformedDataError, "the chat type a:b has no translation key"):
            registry = string("minecraft:chat_type") + b"\1" + string("a:b")
            Peer(state=State.CONFIGURATION).send("registry_data", registry, b"\1\x0a\0")
        many = string("%s" * 17) + b"\0" + nbt_text("")
        for name, body, problem in [
            ("keep_alive", b"\0", "claims 8 bytes, and 1 are left"),
            ("tab_complete", b"\0\0\0\x7f", "claims 127 elements in 0 bytes"),
            ("open_window", b"\xff" * 6, "longer than 5 bytes"),
            ("boss_bar", bytes(17) + nbt_text("") + bytes(4) + b"\7", "no colour 7"),
            ("profileless_chat", nbt_text("") + b"\2", "chat type 1 is not among the 1"),
            ("profileless_chat", nbt_text("") + b"\0" + many * 2 + nbt_text("") + b"\0", "16 placeholders"),
            ("player_rotation", struct.pack(">f?f?", float("inf"), 0, 0, 0), "not finite"),
        ]:
            message = f"Alex could not read the {name} packet of protocol 775: .*{problem}"
            with self.subTest(problem), self.assertRaisesRegex(MalformedDataError, message):
                Peer().send(name, body)


class PacketLogTest(unittest.TestCase):
    def test_it_lists_what_arrived_until_cleared(self):
        for threshold in (-1, 256):
            peer = Peer(threshold=threshold)
            peer.send("entity_status", b"abc")
            peer.send("tags", BIG[:2046])
            peer.send("map_chunk", BIG[:800])
            peer.send("custom_payload", b"\0", BIG)
            peer.client.receive(frame(varint(999) + b"?", threshold))
            expected = (
                Packet("entity_status", 0x22, b"abc"),
                Packet("tags", 0x86, BIG[:2046]),
                Packet("map_chunk", 0x2D, BIG[:63], truncated=True),
                Packet("custom_payload", 0x18, b"\0" + BIG[:62], truncated=True),
                Packet("unknown", 999, b"?"),
            )
            self.assertEqual((peer.client.packets(), peer.client.packets_dropped), (expected, 0))
            peer.client.clear_packets()
            self.assertEqual(peer.client.packets(), ())

    def test_it_keeps_the_newest_within_its_bounds_and_counts_the_rest(self):
        for size, count in [(2, 6000), (2000, 128)]:
            peer = Peer()
            peer.client.receive(b"".join(peer.frame("entity_status", n.to_bytes(size)) for n in range(count)))
            kept, dropped = peer.client.packets(), peer.client.packets_dropped
            self.assertEqual([int.from_bytes(packet.data) for packet in kept], list(range(dropped, count)))
            bound = min(log.MAX_PACKETS, log.MAX_BYTES // size)
            self.assertTrue(bound // 2 < len(kept) <= bound, len(kept))
            peer.client.clear_packets()
            self.assertEqual(peer.client.packets_dropped, 0)


class NbtTest(unittest.TestCase):
    def test_strings_are_modified_utf8(self):
        self.assertEqual(read_nbt(Reader(bytes.fromhex("08 000b 61 c080 c3a9 eda0bd edb982"))), "a\0é🙂")

    def test_half_a_surrogate_pair_becomes_printable(self):
        self.assertEqual(read_nbt(Reader(bytes.fromhex("08 0003 eda0bd"))), "\ufffd")

    def test_a_mixed_list_is_unwrapped(self):
        mixed = bytes.fromhex("09 0a 00000002  08 0000 0001 61 00  01 0001 62 ff 00")
        self.assertEqual(read_nbt(Reader(mixed)), ["a", {"b": -1}])

    def test_arrays_and_numbers(self):
        for data, value in {
            "07 00000002 01 ff": [1, -1],
            "0b 00000001 00000100": [256],
            "0c 00000001 0000000100000000": [2**32],
            "02 fffe": -2,
            "05 3fc00000": 1.5,
            "06 3ff8000000000000": 1.5,
            "00": None,
        }.items():
            self.assertEqual(read_nbt(Reader(bytes.fromhex(data))), value)

    def test_what_is_broken_or_past_a_limit_is_refused(self):
        for data in [
            b"\x0d",
            b"\x08\0\1\xff",
            b"\x09\0\0\0\0\1\0",
            b"\x09\1\x7f\xff\xff\xff",
            b"\x0a" + b"\x0a\0\0" * MAX_DEPTH + b"\0" * (MAX_DEPTH + 1),
            b"\x07" + MAX_TAGS.to_bytes(4) + bytes(MAX_TAGS),
        ]:
            with self.subTest(data[:8]), self.assertRaises(MalformedDataError):
                read_nbt(Reader(data))

    def test_the_deepest_text_allowed_reaches_the_caller(self):
        (event,) = Peer().send("action_bar", b"\x0a" + b"\x0a\0\0" * (MAX_DEPTH - 1) + b"\0" * MAX_DEPTH)
        self.assertEqual(event.component.json.count("{"), MAX_DEPTH)
