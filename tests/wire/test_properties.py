"""Any bytes give a value or MalformedDataError, and what is written reads back."""

import contextlib
import unittest

from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.errors import LightkeeperError, MalformedDataError
from lightkeeper.wire.codec import Reader, block, string, varint
from lightkeeper.wire.handlers import handlers_for
from lightkeeper.wire.nbt import read_nbt
from lightkeeper.wire.text import component
from lightkeeper.wire.versions import State
from lightkeeper.wire.view import kept_ids
from tests.optional import seeded
from tests.wire.peers import Peer, nbt_text

QUICK = seeded()

from hypothesis import given  # noqa: E402
from hypothesis import strategies as st  # noqa: E402

# Uniformly random bytes fail at the first length field. These pieces get further into a packet.
PIECES = [bytes([n]) for n in range(13)] + [bytes(4), bytes(16), b"\xff" * 4, b"\x7f\x80\0\0", nbt_text("a"), b"\1a"]
BYTES = st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=24).map(b"".join)
STATES = [("1.12.2", State.LOGIN), ("1.12.2", State.PLAY)] + [
    (version, state) for version in ("1.21.4", "26.1", "26.3") for state in list(State)[:3]
]


def modified_utf8(text):
    units = text.encode("utf-16-be")
    halves = "".join(chr(int.from_bytes(units[start : start + 2])) for start in range(0, len(units), 2))
    return halves.encode(errors="surrogatepass").replace(b"\0", b"\xc0\x80")


class RoundTripTest(unittest.TestCase):
    @QUICK
    @given(st.integers(-(2**31), 2**31 - 1), st.text())
    def test_varints_and_strings(self, number, text):
        reader = Reader(varint(number) + string(text))
        self.assertEqual((reader.varint(), reader.string(), reader.rest()), (number, text, b""))

    @QUICK
    @given(st.integers(-(2**25), 2**25 - 1), st.integers(-2048, 2047), st.integers(-(2**25), 2**25 - 1), st.booleans())
    def test_block_positions(self, x, y, z, legacy):
        self.assertEqual(Reader(block((x, y, z), legacy=legacy)).block(legacy=legacy), (x, y, z))

    @QUICK
    @given(st.text(st.characters(codec="utf-8", exclude_characters="§")))
    def test_text_through_nbt(self, text):
        encoded = modified_utf8(text)
        self.assertEqual(component(read_nbt(Reader(b"\x08" + len(encoded).to_bytes(2) + encoded))).text, text)


class AnyBytesTest(unittest.TestCase):
    @seeded(300)
    @given(BYTES, st.booleans())
    def test_as_nbt(self, data, named):
        with contextlib.suppress(MalformedDataError):
            self.assertIsInstance(component(read_nbt(Reader(data), named=named)).text, str)

    @seeded(300)
    @given(st.sampled_from(STATES), st.sampled_from([-1, 0]), st.lists(BYTES, max_size=3))
    def test_as_a_stream(self, where, threshold, reads):
        client = Peer(where[0], state=where[1], threshold=threshold).client
        for data in reads:
            self.check(client, data)

    @seeded(40)
    @given(BYTES)
    def test_as_the_body_of_every_packet_that_is_read(self, body):
        for version, state in STATES:
            peer = Peer(version, state=state)
            for id in {*handlers_for(peer.client.protocol, state), *kept_ids(peer.client.protocol, state)}:
                if peer.client.state is not state or peer.client.frames.threshold >= 0:
                    peer = Peer(version, state=state)
                self.check(peer.client, peer.frame(peer.client.protocol.clientbound[state][id], body))

    def check(self, client, data):
        try:
            self.assertIsInstance(client.receive(data), list)
        except MalformedDataError:
            self.assertIs(client.state, State.CLOSED)
        self.assertIsInstance(client.packets(), tuple)
        for ask in (
            client.tab_list,
            client.view.commands,
            client.open_dialog,
            lambda: client.entities(EntityFilter("")),
        ):
            with contextlib.suppress(LightkeeperError):
                ask()
