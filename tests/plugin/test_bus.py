import tempfile
import unittest
from dataclasses import dataclass

from lightkeeper.plugin import Cancellable, Event
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper_doubles import (
    EventBuses,
    FailingExceptionHandler,
    Platforms,
    Plugins,
    RecordingAudience,
    RecordingExceptionHandler,
)


@dataclass(frozen=True)
class Sale(Cancellable):
    price: int = 0


class BigSale(Sale):
    pass


class Other(Event):
    pass


class BusTest(unittest.TestCase):
    def setUp(self):
        self.bus = EventBuses.mirroring()
        self.seen = []

    def watch(self, **options):
        first, last = (lambda: self.seen.append("first")), (lambda: self.seen.append("last"))
        return self.bus.watch_listeners(first, last, Sale, **options)

    def test_subclasses_arrive_and_a_cancelled_event_goes_on(self):
        self.bus.subscribe(Sale, Sale.cancel)
        self.bus.subscribe(Sale, self.seen.append)
        self.bus.post(Other())
        self.assertTrue(self.bus.post(BigSale(5)).cancelled)
        self.assertEqual(self.seen, [BigSale(5)])
        self.assertFalse(Sale().cancelled)

    def test_changes_during_a_post(self):
        self.bus.subscribe(Sale, lambda event: (doomed.cancel(), self.bus.subscribe(Sale, self.seen.append)))
        doomed = self.bus.subscribe(Sale, self.seen.append)
        self.bus.post(Sale())
        doomed.cancel()
        self.assertEqual(self.seen, [])

    def test_a_broken_subscriber_fails_the_test_after_the_others_ran(self):
        self.bus.subscribe(Sale, lambda event: 1 / 0)
        self.bus.subscribe(Sale, self.seen.append)
        with self.assertRaises(AssertionError) as caught:
            self.bus.post(Sale())
        self.assertIsInstance(caught.exception.__cause__, ZeroDivisionError)
        self.assertEqual(self.seen, [Sale()])

    def test_a_recording_handler_keeps_the_failures_of_subscribers_and_watches(self):
        recording = RecordingExceptionHandler()
        self.assertIsInstance(EventBuses.install_exception_handler(self.bus, recording), FailingExceptionHandler)
        self.bus.watch_listeners(lambda: [][0], print, Sale)
        self.bus.subscribe(Sale, lambda event: 1 / 0)
        self.bus.post(Sale(3))
        found = [(failure.event, type(failure.error)) for failure in recording.failures]
        self.assertEqual(found, [(None, IndexError), (Sale(3), ZeroDivisionError)])
        recording.reset()
        self.assertEqual(recording.failure_count, 0)

    def test_a_broken_subscriber_on_a_platform_fails_at_the_post_and_again_if_that_is_swallowed(self):
        platform = Platforms.strict().build()
        platform.on(Sale, lambda event: 1 / 0)
        self.assertRaisesRegex(AssertionError, "ZeroDivisionError", platform.events.post, Sale())
        self.assertRaisesRegex(AssertionError, "ZeroDivisionError", platform.verify)

    def test_a_watch_hears_of_the_first_and_the_last_listener_only(self):
        watch = self.watch()
        self.bus.subscribe(Other, print)
        subscriptions = [self.bus.subscribe(kind, print) for kind in (Sale, Cancellable)]
        subscriptions[0].cancel()
        self.assertEqual(self.seen, ["first"])
        subscriptions[1].cancel()
        watch.cancel()
        self.bus.subscribe(Sale, print)
        self.assertEqual(self.seen, ["first", "last"])

    def test_an_audience_gets_events_only_through_its_gate(self):
        audience = RecordingAudience()
        audience.set_has_listeners(False)
        self.bus.add_native_audience(audience)
        self.assertEqual(audience.gate_checks, 0)
        self.watch()
        self.bus.post(Sale(1))
        audience.set_has_listeners(True)
        self.assertEqual(self.seen, [])
        self.bus.refresh_listener_watches()
        self.bus.post(Sale(2))
        self.bus.post(Other())
        self.assertEqual((self.seen, audience.dispatched_of(Sale), len(audience.dispatched)), (["first"], [Sale(2)], 2))
        audience.reset()
        self.assertEqual((audience.dispatched, audience.gate_checks), ([], 0))

    def test_forgetting_a_plugin_ends_what_it_owns(self):
        owner = Plugins.fake_plugin_data("Shop", self.enterContext(tempfile.TemporaryDirectory()))
        self.bus.watch_listeners(list, lambda: self.seen.append("forgotten watch"), Sale, owner=owner)
        self.watch()
        self.bus.subscribe(Sale, self.seen.append, owner=owner)
        Plugins.forget(owner, self.bus)
        self.bus.post(Sale())
        self.assertEqual(self.seen, ["first", "last"])

    def test_bad_input(self):
        self.assertRaises(InvalidArgumentError, self.bus.post, Sale)
        self.assertRaises(InvalidArgumentError, self.bus.watch_listeners, print, print)
