"""The thread that reads the sockets."""

import socket
import unittest
from unittest import mock

from lightkeeper.live.reactor import Reactor


class ReactorTest(unittest.TestCase):
    def test_hanging_up_ends_a_connection_where_a_shutdown_wakes_no_reader(self):
        reactor, peer = Reactor(), mock.Mock()
        self.addCleanup(reactor.close)
        ours, theirs = socket.socketpair()
        self.addCleanup(theirs.close)
        reactor.add(ours, peer)
        theirs.sendall(b"bye")
        self.assertTrue(reactor.wait(lambda: peer.received.called, 30))

        with mock.patch.object(socket.socket, "shutdown"):
            reactor.hang_up(ours)
            reactor.hang_up(ours)

        self.assertTrue(reactor.wait(lambda: peer.closed.called, 30))
        peer.received.assert_called_once_with(b"bye")
        peer.closed.assert_called_once_with()
        self.assertEqual(theirs.recv(1), b"")
