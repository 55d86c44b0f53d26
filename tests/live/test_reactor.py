"""The thread that reads the sockets."""

import _thread
import socket
import sys
import threading
import unittest
from unittest import mock

from lightkeeper.live.reactor import Reactor
from lightkeeper.values.errors import InvalidArgumentError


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

    @unittest.skipIf(sys.platform == "win32", "Windows has no limit to raise")
    def test_it_raises_the_limit_of_open_files_for_a_crowd_or_refuses(self):
        reactor = Reactor()
        self.addCleanup(reactor.close)
        with mock.patch("resource.getrlimit", return_value=(1024, 2000)), mock.patch("resource.setrlimit") as set_limit:
            reactor.make_room(100)
            set_limit.assert_not_called()
            reactor.make_room(1000)
            set_limit.assert_called_once_with(mock.ANY, (1200, 2000))
            self.assertRaisesRegex(InvalidArgumentError, "1900 bots need more than the 2000", reactor.make_room, 1900)

    @unittest.skipUnless(sys.platform == "win32", "only Windows has this limit")
    def test_it_refuses_more_sockets_than_windows_can_watch(self):
        reactor = Reactor()
        self.addCleanup(reactor.close)
        reactor.make_room(500)
        self.assertRaisesRegex(InvalidArgumentError, "500 bots at most", reactor.make_room, 501)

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
