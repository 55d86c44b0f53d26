from uuid import UUID

from lightkeeper import (
    CapturedEventSnapshot,
    Dropped,
    EntitySnapshot,
    EnumValue,
    InvalidArgumentError,
    Reference,
    Vec3,
    assert_that,
)
from tests.handles.recording import RecordingCase, in_turn

LOST = Dropped("getBlock", "capture-failed: Oops")
LOST_TEXT = "actual: dropped, so unknown (getBlock: capture-failed: Oops)"


def event(**values):
    return CapturedEventSnapshot("a.Chat", 3, values)


def value(held):
    return assert_that(event(getIt=held)).value("getIt")


class CaptureTest(RecordingCase):
    def test_counting_reads_again_and_never_clears(self):
        self.answers.update({"events.capture": 1, "events.captured": in_turn([], [event()])})
        subject = assert_that(self.session.events.capture("a.Chat")).has_no_events()
        lines = "expected capture of a.Chat to have 2 events", "actual: 1 event", "a.Chat (tick 3)"
        self.assert_decides(subject, "has_event_count", [1], [2], *lines)
        self.assertEqual(subject.events(), [event()])
        self.assertEqual({call[0] for call in self.taken()}, {"events.capture", "events.captured"})


class EventTest(RecordingCase):
    def test_null_is_not_absent(self):
        subject = assert_that(event(getIt=None)).does_not_have_field("it")
        lines = "expected a.Chat (tick 3) to have the field it", "actual: a record with the fields getIt"
        self.assert_decides(subject, "has_field", ["getIt"], ["it"], *lines)
        self.assert_fails(lambda: subject.value("it"), *lines)
        lines = "expected a.Chat (tick 3).getIt to be null", "actual: the int 0"
        self.assert_tells_apart("is_null", value(None), value(0), *lines)

    def test_a_truncated_record_proves_no_absence(self):
        record = value({"a": 1, "<truncated>": Dropped("getIt", "truncated: 4")}).has_field("a")
        self.assertRaisesRegex(AssertionError, "truncated: 4", record.does_not_have_field, "z")

    def test_cancellation(self):
        yes, no = assert_that(event(isCancelled=True)), assert_that(event(isCancelled=False))
        self.assert_tells_apart(
            "is_cancelled", yes, no, "expected a.Chat (tick 3) to be cancelled", "actual: not cancelled"
        )
        lines = "expected a.Chat (tick 3) not to be cancelled", "actual: cancelled"
        self.assert_tells_apart("is_not_cancelled", no, yes, *lines)

    def test_cancellation_needs_a_boolean(self):
        for unknown in (event(), event(isCancelled=None), event(isCancelled=LOST), event(isCancelled=0)):
            for check in (assert_that(unknown).is_cancelled, assert_that(unknown).is_not_cancelled):
                self.assertRaisesRegex(AssertionError, "isCancelled", check)


class ValueTest(RecordingCase):
    def test_nothing_is_coerced(self):
        kinds = {"as_string": "1", "as_boolean": True, "as_long": 2**63 - 1, "as_double": 1.0, "as_uuid": UUID(int=1)}
        for unwrap, own in kinds.items():
            self.assertEqual(getattr(value(own), unwrap)(), own)
            for other in (*kinds.values(), None, LOST):
                if other is not own:
                    self.assertRaises(AssertionError, getattr(value(other), unwrap))

    def test_a_dropped_value_gives_its_reason_and_satisfies_no_negation(self):
        start = "expected a.Chat (tick 3).getIt to be"
        self.assert_fails(value(LOST).as_string, f"{start} a string", LOST_TEXT)
        self.assert_fails(value(LOST).no.is_null, f"{start} known", LOST_TEXT)
        self.assert_fails(lambda: value(LOST).no.has_enum("a.B", "C"), f"{start} an enum constant", LOST_TEXT)
        self.assert_fails(lambda: value(LOST).no.has_field("a"), f"{start} a record", LOST_TEXT)
        self.assert_tells_apart("is_dropped", assert_that(LOST), value(None), f"{start} dropped", "actual: null")

    def test_enums_and_references_compare_both_fields(self):
        lines = "expected the value to be the constant a.X.UP", "actual: the constant a.Face.UP"
        self.assert_decides(assert_that(EnumValue("a.Face", "UP")), "has_enum", ["a.Face", "UP"], ["a.X", "UP"], *lines)
        uuid = self.alex.unique_id
        player, actual = assert_that(Reference("a.Player", str(uuid))), f"actual: a reference to a.Player {uuid}"
        claim = f"expected the value to be a reference to a.Pig {uuid}"
        self.assert_decides(player, "has_reference", ["a.Player", uuid], ["a.Pig", str(uuid)], claim, actual)
        self.assert_decides(
            player, "refers_to", [self.alex], [self.world], "expected the value to refer to world", actual
        )
        player.refers_to(EntitySnapshot(uuid, "minecraft:player", Vec3(0, 0, 0), 0))
        self.assertRaisesRegex(InvalidArgumentError, "not 'Alex'", player.refers_to, "Alex")

    def test_navigation_keeps_the_path(self):
        places = ({"position": Vec3(1, 2, 3), "name": "home"},)
        self.assertEqual([value(places).elements(), value(places).element(0).fields()], [list(places), places[0]])
        first = value(places).element(0)
        first.field("position").as_vector().is_close_to((1, 2, 3))
        lines = "expected a.Chat (tick 3).getIt[0].name to be a vector", 'actual: the string "home"'
        self.assert_fails(first.field("name").as_vector, *lines)
        lines = "expected a.Chat (tick 3).getIt to have an element 1", "actual: a list of 1 element"
        self.assert_fails(lambda: value(places).element(1), *lines)
        self.assertRaisesRegex(InvalidArgumentError, "not -1", value(places).element, -1)
