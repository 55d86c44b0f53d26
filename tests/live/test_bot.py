"""A bot's connection to a stand-in for the server, which says nothing."""

import socket
import unittest
from unittest import mock

from lightkeeper.live import reactor
from lightkeeper.live.bot import Bot
from lightkeeper.wire.client import Client
from lightkeeper.wire.versions import State, protocol_for


class SilentServerTest(unittest.TestCase):
    def setUp(self):
        self.enterContext(mock.patch.object(reactor, "HEARTBEAT_SECONDS", 0.02))
        self.reactor = reactor.Reactor()
        self.addCleanup(self.reactor.close)

    def connect(self, version, state=State.PLAY, name="Alex"):
        """Returns the bot, and the server's end of its connection with nothing left to read."""
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        client = Client(protocol_for(version), name, host="127.0.0.1", port=0)
        client.data_to_send()
        client.state = state
        bot = Bot(client, self.reactor, mock.Mock(), name)
        bot.connect(listener.getsockname()[1])
        return bot, self.enterContext(listener.accept()[0])

    def test_an_idle_bot_keeps_pinging(self):
        bot, server = self.connect("1.21.11")
        pings = bot.encode(lambda client: client.ping_request(0)) * 3
        server.settimeout(10)

        with server.makefile("rb") as stream:
            self.assertEqual(stream.read(len(pings)), pings)

    def test_a_bot_that_has_no_such_packet_sends_nothing(self):
        servers = [self.connect("1.12.2")[1], self.connect("1.21.11", State.LOGIN)[1]]
        _, pinged = self.connect("1.21.11")
        pinged.settimeout(10)

        self.assertTrue(pinged.recv(1))

        for server in servers:
            server.setblocking(False)
            self.assertRaises(BlockingIOError, server.recv, 1)
