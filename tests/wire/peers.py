"""The server's end of a Client. `Peer` works on raw bytes; `Oracle` has minecraft-protocol write and read them."""

import json
import shutil
import subprocess
import unittest
import zlib
from pathlib import Path

from lightkeeper.wire.client import Client
from lightkeeper.wire.codec import Reader, string, varint
from lightkeeper.wire.versions import State, protocol_for
from tests.optional import needs

TOOLS = Path(__file__).parents[2] / "tools"
needs_node = needs(
    shutil.which("node") and (TOOLS / "node_modules").is_dir(), "Node.js 22 or later, and `npm ci` run in tools/"
)


def new_client(version="26.1.2", **options):
    return Client(protocol_for(version), "Alex", host="localhost", port=25565, **options)


def frame(packet, threshold=-1):
    if threshold >= 0:
        packet = varint(len(packet)) + zlib.compress(packet) if len(packet) >= threshold else b"\0" + packet
    return varint(len(packet)) + packet


def unframe(data, *, compressed=False):
    stream, packets = Reader(data), []
    while stream.offset < len(data):
        packet = Reader(stream.take(stream.varint()))
        packets.append(zlib.decompress(packet.rest()) if compressed and packet.varint() else packet.rest())
    return packets


def nbt_text(text):
    return b"\x08" + len(text).to_bytes(2) + text.encode()


class Peer:
    """Takes a new client as far as `state`. Its entity id is 7."""

    def __init__(self, version="26.1.2", *, state=State.PLAY, threshold=-1):
        self.client = new_client(version)
        self.threshold = -1
        if state is not State.LOGIN:
            self.send("compress", varint(threshold))
            self.threshold = threshold
            self.send("success")
        if state is State.PLAY:
            if not self.client.protocol.legacy:
                self.send("registry_data", string("minecraft:chat_type"), b"\1", string("minecraft:chat"), b"\0")
                overworld = string("minecraft:overworld")
                self.send("registry_data", string("minecraft:dimension_type"), b"\1", overworld, b"\0")
                self.send("finish_configuration")
            self.send("login", (7).to_bytes(4), bytes(9), string("minecraft:overworld"))
        self.client.data_to_send()
        self.client.clear_packets()

    def frame(self, name, *fields):
        id = self.client.protocol.clientbound[self.client.state].index(name)
        return frame(varint(id) + b"".join(fields), self.threshold)

    def send(self, name, *fields):
        return self.client.receive(self.frame(name, *fields))

    def heard(self):
        return unframe(self.client.data_to_send(), compressed=self.threshold >= 0)


class Translator:
    """A running tools/translate-packets.js."""

    def __enter__(self):
        self._node = subprocess.Popen(
            ["node", TOOLS / "translate-packets.js"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        return self

    def __exit__(self, *_):
        self._node.communicate()

    def ask(self, **request):
        print(json.dumps(request), file=self._node.stdin, flush=True)
        reply = json.loads(self._node.stdout.readline())
        if "error" in reply:
            raise AssertionError(f"minecraft-protocol refused {request}: {reply['error']}")
        return reply


def tag(value):
    """A JSON-like value in prismarine-nbt's notation."""
    if isinstance(value, dict):
        return {"type": "compound", "value": {name: tag(item) for name, item in value.items()}}
    if isinstance(value, list):
        items = [tag(item) for item in value]
        return {"type": "list", "value": {"type": items[0]["type"], "value": [item["value"] for item in items]}}
    return {"type": "string", "value": value} if isinstance(value, str) else {"type": "byte", "value": int(value)}


def buffer(data):
    return {"type": "Buffer", "data": list(data)}


class Oracle:
    """A server made of minecraft-protocol's codec. `sent` and `checked` collect the packets that cases cover."""

    def __init__(self, translator, version):
        self._translator = translator
        self._version = version
        self.equal = unittest.TestCase().assertEqual
        self.raises = unittest.TestCase().assertRaisesRegex
        self.sent, self.checked = set(), set()

    def connect(self, **options):
        self.client = new_client(self._version["releases"][0], **options)
        self.number, self.legacy = self.client.protocol.number, self.client.protocol.legacy
        self.state, self._threshold, self._unread = "handshaking", -1, []

    def text(self, component):
        return json.dumps(component) if self.legacy else tag(component)

    def lookup(self, table, key):
        return self._translator.ask(version=self._version["data"], table=table, key=key)

    def chunk(self, blocks):
        return self._translator.ask(version=self._version["data"], blocks=blocks)

    def write(self, packet, /, **params):
        """A packet as the server puts it on the wire."""
        reply = self._translator.ask(version=self._version["data"], state=self.state, name=packet, params=params)
        return frame(bytes.fromhex(reply["hex"]), self._threshold)

    def read(self):
        """The name and fields of the client's next packet."""
        self._collect()
        self.equal(bool(self._unread), True, "the client has sent nothing more")
        reply = self._translator.ask(version=self._version["data"], state=self.state, hex=self._unread.pop(0).hex())
        return reply["name"], reply.get("params", {})

    def send(self, packet, /, **params):
        """Send a packet, once all that the client said has been accounted for, and return the client's events."""
        self.expect_silence()
        data = self.write(packet, **params)
        self.sent.add((self.state, packet))
        if packet == "compress":
            self._threshold = params["threshold"]
        return self.client.receive(data)

    def expect(self, packet, /, **params):
        """The client's next packet has this name and exactly these fields."""
        self.equal(self.read(), (packet, params))
        self.checked.add(packet)

    def expect_silence(self):
        self._collect()
        self.equal(self._unread, [])

    def _collect(self):
        self._unread += unframe(self.client.data_to_send(), compressed=self._threshold >= 0)
