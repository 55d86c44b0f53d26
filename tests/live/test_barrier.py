"""The barrier against a stand-in for a Bukkit server and its agent, which the test plays by hand."""

import queue
import random
import socket
import struct
import unittest
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

from lightkeeper.live import barrier, right_clicks
from lightkeeper.live.barrier import Barrier, Batch
from lightkeeper.live.bot import Bot
from lightkeeper.live.reactor import Reactor
from lightkeeper.settings import Settings
from lightkeeper.values.capability import Capability
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.wire.client import Client
from lightkeeper.wire.codec import string, varint
from lightkeeper.wire.session import BARRIER_CHANNEL
from lightkeeper.wire.versions import State, protocol_for

TIMEOUT = 20
BUKKIT = frozenset({Capability.BUKKIT, Capability.SPRINT})


class Connection:
    """The server's end of a bot that is in the world."""

    def __init__(self, case, reactor, version, name):
        listener = case.enterContext(socket.create_server(("127.0.0.1", 0)))
        client = Client(protocol_for(version), name, host="127.0.0.1", port=0)
        client.data_to_send()
        client.state, client.spawned = State.PLAY, True
        self.bot = Bot(client, reactor, mock.Mock(), name)
        self.bot.connect(listener.getsockname()[1])
        self.socket = case.enterContext(listener.accept()[0])
        self.socket.settimeout(TIMEOUT)
        self._stream = case.enterContext(self.socket.makefile("rb"))
        self._case = case

    def expect(self, *actions):
        for action in actions:
            data = self.bot.encode(action)
            self._case.assertEqual(self._stream.read(len(data)), data)

    def expect_nothing_more(self):
        self.bot.disconnect()
        self._case.assertEqual(self._stream.read(), b"")

    def pong(self, number):
        self._send("ping_response", struct.pack(">q", number))

    def echo(self, nonce):
        self._send("custom_payload", string(BARRIER_CHANNEL) + b"%d 9" % nonce)

    def _send(self, name, body):
        packet = varint(self.bot.client.protocol.clientbound[State.PLAY].index(name)) + body
        self.socket.sendall(varint(len(packet)) + packet)


def marker(text):
    return lambda client: client.payload(BARRIER_CHANNEL, text.encode())


def ping(number):
    return lambda client: client.ping_request(number)


class BarrierCase(unittest.TestCase):
    def setUp(self):
        self.enterContext(mock.patch("lightkeeper.live.reactor.HEARTBEAT_SECONDS", 3600))
        self.enterContext(mock.patch.object(barrier, "_PONG_TIMEOUT", TIMEOUT))
        self.test_thread = self.enterContext(ThreadPoolExecutor(1))
        self.reactor = Reactor()
        self.addCleanup(self.reactor.close)
        self.bots = []
        self.to_agent = queue.Queue()

    def connect(self, version="1.21.11", name="Alex"):
        connection = Connection(self, self.reactor, version, name)
        self.bots.append(connection.bot)
        return connection

    def barrier(self, kind="paper", sprint="all", capabilities=BUKKIT):
        process = SimpleNamespace(
            kind=kind,
            capabilities=capabilities,
            tick=0,
            reactor=self.reactor,
            link=SimpleNamespace(send=self.to_agent.put),
            request=self.to_agent.put,
            wait=lambda condition, what: self.assertTrue(self.reactor.wait(condition, TIMEOUT)),
        )
        return Barrier(process, self.bots, Settings(sprint=sprint), mock.Mock())


class HandshakeTest(BarrierCase):
    def swing(self, barrier, connection):
        return self.test_thread.submit(
            barrier.act, connection.bot, Batch(connection.bot.encode(Client.swing), "action")
        )

    def expect_request(self, op, **arguments):
        request = self.to_agent.get(timeout=TIMEOUT)
        self.assertEqual((request.op, request.arguments), (op, arguments))

    def expect_no_request(self):
        self.assertRaises(queue.Empty, self.to_agent.get, timeout=0.05)

    def test_the_agent_is_told_to_tick_at_the_pong_and_the_action_ends_at_the_echo(self):
        alex = self.connect()
        action = self.swing(self.barrier(), alex)

        alex.expect(Client.swing, marker("1 1 action"), ping(1))
        alex.pong(0)
        self.expect_no_request()
        alex.pong(1)
        self.expect_request("tick.hurry", nonce="1")
        self.expect_no_request()
        self.assertFalse(action.done())
        alex.echo(1)

        action.result(TIMEOUT)

    def test_it_waits_for_the_pong_of_each_sender(self):
        alex, sam = self.connect(), self.connect(name="Sam")
        joining = self.test_thread.submit(self.barrier().flush, dict.fromkeys(self.bots, Batch(b"", "join")))

        for connection in sam, alex:
            connection.expect(marker("1 2 join"), ping(1))
            self.expect_no_request()
            connection.pong(1)
        self.expect_request("tick.hurry", nonce="1")
        alex.echo(1)
        sam.echo(1)

        joining.result(TIMEOUT)

    def test_a_lost_pong_does_not_outlast_the_echo(self):
        alex = self.connect()
        action = self.swing(self.barrier(), alex)

        alex.expect(Client.swing, marker("1 1 action"), ping(1))
        alex.echo(1)

        action.result(TIMEOUT / 2)
        self.assertTrue(self.to_agent.empty())

    def test_without_a_ping_in_the_protocol_the_agent_is_told_at_once(self):
        alex = self.connect("1.12.2")
        action = self.swing(self.barrier("glowstone"), alex)

        self.expect_request("tick.hurry", nonce="1")
        alex.expect(Client.swing, marker("1 1 action"))
        alex.echo(1)

        action.result(TIMEOUT)
        alex.expect_nothing_more()

    def test_together_pings_once_while_the_ticks_are_held(self):
        alex, barrier = self.connect(), self.barrier()

        def swing_together():
            with barrier.together():
                barrier.act(alex.bot, Batch(alex.bot.encode(Client.swing), "action"))

        action = self.test_thread.submit(swing_together)

        self.expect_request("hold")
        alex.expect(Client.swing, marker("1 1 action"), ping(1))
        self.expect_no_request()
        alex.pong(1)
        self.expect_request("release")
        self.expect_request("tick.hurry", nonce="1")
        alex.echo(1)
        action.result(TIMEOUT)
        alex.expect_nothing_more()

    def test_there_is_no_handshake_unless_the_agent_keeps_time(self):
        for kind, sprint, capabilities in [
            ("paper", "waits", BUKKIT),
            ("glowstone", "all", {Capability.BUKKIT}),
            ("minestom", "all", {Capability.SPRINT}),
        ]:
            with self.subTest(kind):
                self.bots.clear()
                alex = self.connect()
                action = self.swing(self.barrier(kind, sprint, capabilities), alex)

                alex.expect(Client.swing, marker("1 1 action"))
                alex.echo(1)

                action.result(TIMEOUT)
                alex.expect_nothing_more()
                self.assertTrue(self.to_agent.empty())


class RightClickTest(BarrierCase):
    def setUp(self):
        super().setUp()
        self.now = 0.0
        self.arrivals = []
        self.enterContext(mock.patch.object(right_clicks, "time", monotonic=lambda: self.now, sleep=self.sleep))
        self.enterContext(mock.patch.object(Barrier, "flush", self.deliver))
        self.alex, self.sam = self.connect().bot, self.connect(name="Sam").bot

    def sleep(self, seconds):
        self.now += seconds

    def deliver(self, batches, **options):
        self.arrivals += [int(self.now * 1000)] * len(batches.get(self.alex, Batch(b"", "action")).data)

    def click(self, barrier, *bots):
        """In place of its packet, each click is one byte."""
        for index, bot in enumerate(bots):
            bot.encode(Client.use_item if index % 2 else lambda client: client.use_item_on((0, 0, 0)))
            barrier.act(bot, Batch(b"1", "action"))

    def click_together(self, barrier, *bots):
        with barrier.together():
            self.click(barrier, *bots)

    def test_more_at_once_than_spigot_accepts_are_refused(self):
        paper, spigot = self.barrier("paper"), self.barrier("spigot")
        self.click_together(paper, *[self.alex] * 6)
        self.click_together(spigot, *[self.alex, self.sam] * 5)
        with self.assertRaisesRegex(InvalidArgumentError, "all but 5 right clicks.*Alex"):
            self.click_together(spigot, *[self.alex] * 6)
        self.click_together(spigot, *[self.alex] * 5)

    def test_no_six_reach_spigot_within_30_ms(self):
        spigot, chance = self.barrier("spigot"), random.Random(1)
        for _ in range(300):
            chance.choice([self.click, self.click_together])(spigot, *[self.alex] * chance.randint(1, 5))
            self.sleep(chance.choice([0, 0.001, 0.01, 0.029, 0.05]))

        self.assertGreater(len(self.arrivals), 600)
        self.assertGreaterEqual(min(map(int.__sub__, self.arrivals[5:], self.arrivals)), 30)

    def test_nothing_waits_that_need_not(self):
        self.click(self.barrier("paper"), *[self.alex] * 20)
        self.click(self.barrier("spigot"), *[self.alex, self.sam] * 5)

        self.assertEqual(self.now, 0)
