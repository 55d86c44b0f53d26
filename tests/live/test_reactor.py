"""The thread that reads the sockets."""

import _thread
import socket
import sys
import threading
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

    @unittest.skipUnless(sys.platform == "win32", "elsewhere the signal itself ends a wait")
    def test_ctrl_c_ends_a_wait(self):
        reactor, gave_up = Reactor(), threading.Event()
        self.addCleanup(reactor.close)

        def give_up():
            with reactor.lock:
                gave_up.set()
                reactor.lock.notify_all()

        rescue = threading.Timer(30, give_up)
        rescue.start()
        self.addCleanup(rescue.cancel)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.1, _thread.interrupt_main).start()
            reactor.wait(gave_up.is_set, None)
        self.assertFalse(gave_up.is_set())
