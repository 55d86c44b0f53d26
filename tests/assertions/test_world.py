import math
from dataclasses import replace
from uuid import UUID

from lightkeeper import (
    BlockStateSnapshot,
    EntitySnapshot,
    Environment,
    EquipmentSlot,
    InvalidArgumentError,
    InventorySnapshot,
    Rotation,
    Transform,
    Vec3,
    Weather,
    WorldSnapshot,
    WorldType,
    assert_that,
)
from tests.handles.recording import SWORD, RecordingCase, in_turn

LEVER = BlockStateSnapshot("minecraft:lever[face=floor,powered=true]")
UPRIGHT = Rotation(0, 0, 0, 1)
PIG = EntitySnapshot(UUID(int=1), "minecraft:pig", Vec3(0, 0, 0), 5, "Bob", {"a:b": 1.5}, 10)
BOB = f'pig "Bob" {PIG.uuid}'


class WorldTest(RecordingCase):
    def test_a_misspelt_material_is_an_error_and_never_an_absence(self):
        self.answers.update({"worlds.block_at": LEVER, "bots.inventory": InventorySnapshot(())})
        for check in (
            lambda: assert_that(self.world).no.has_block_at((0, 0, 0)).of_type("diamnod"),
            lambda: assert_that(self.alex).does_not_have_item_in_inventory("diamnod"),
        ):
            self.assertRaisesRegex(InvalidArgumentError, "'minecraft:diamnod' is not a.* 'diamond'", check)

    def test_fields(self):
        state = WorldSnapshot("world", WorldType.FLAT, Environment.NORMAL, 7, Vec3(0, 0, 0), 6000, Weather.CLEAR)
        self.answers.update({"worlds.snapshot": state, "worlds.is_chunk_loaded": lambda _, x, z: (x, z) == (1, 2)})
        subject = assert_that(self.world).has_non_blank_name().does_not_have_loaded_chunk_at(2, 1)
        for check, passing, failing, claim, actual in [
            ("has_name_equal_to", ["world"], ["arena"], 'name "arena"', '"world"'),
            ("has_seed", [7], [8], "seed 8", "7"),
            ("has_world_type", ["flat"], ["normal"], "type normal", "flat"),
            ("has_environment", ["normal"], ["nether"], "environment nether", "normal"),
            ("has_time", [6000], [0], "time 0", "6000"),
            ("has_weather", ["clear"], ["rain"], "weather rain", "clear"),
            ("has_loaded_chunk_at", [1, 2], [2, 1], "chunk (2, 1) loaded", "not loaded"),
        ]:
            lines = f"expected world world to have the {claim}", f"actual: {actual}"
            self.assert_decides(subject, check, passing, failing, *lines)
        assert_that(state).has_seed(7)

    def test_presence(self):
        unloaded = assert_that(self.worlds.create("arena"))
        lines = "expected world arena to exist", "actual: not loaded"
        self.assert_tells_apart("exists", assert_that(self.world), unloaded, *lines)

    def test_blocks_match_partially(self):
        self.answers["worlds.block_at"] = LEVER
        subject = assert_that(self.world).has_block_at((1, 2, 3))
        self.assert_calls()
        start, actual = "expected block at (1, 2, 3) in world to be", "actual: lever[face=floor,powered=true]"
        self.assert_decides(subject, "of_type", ["LEVER"], ["stone"], f"{start} stone", actual)
        self.assert_decides(
            subject, "with_state", ["lever[powered=true]"], ["lever[a=b]"], f"{start} lever[a=b]", actual
        )

    def test_a_live_block_is_read_again(self):
        self.answers["worlds.block_at"] = in_turn(LEVER, LEVER, BlockStateSnapshot("minecraft:air"))
        block = self.world.block_at((0, 0, 0))
        frozen = assert_that(block.state())
        assert_that(block).of_type("lever").of_type("air")
        frozen.of_type("lever")


class EntityTest(RecordingCase):
    def test_a_query_only_counts(self):
        self.answers["worlds.count_entities"] = lambda selection: 2 if selection.type_key == "minecraft:pig" else 0
        pigs, cows = (assert_that(self.world.entities().of_type(kind)) for kind in ("pig", "cow"))
        self.assert_decides(pigs, "has_count", [2], [3], "expected pig entities in world to number 3", "actual: 2")
        self.assert_tells_apart("is_empty", cows, pigs, "expected pig entities in world to number 0", "actual: 2")
        lines = "expected cow entities in world not to number 0", "actual: 0"
        self.assert_tells_apart("is_not_empty", pigs, cows, *lines)
        self.answers["worlds.entities"] = [PIG]
        self.assertEqual(pigs.snapshot(), [PIG])

    def test_fields(self):
        subject = assert_that(replace(PIG, display_text="Hi", equipment={EquipmentSlot.HEAD: SWORD}))
        for check, passing, failing, claim, actual in [
            ("is_at", [(3, 4, 0), 5], [(3, 4, 0), 1], "be at (3, 4, 0), within 1", "(0, 0, 0), off by 5"),
            ("has_health", [10], [9, 0], "have 9 health, within 0", "10, off by 1"),
            ("has_data", ["a:b", 1.5], ["a:b", 1], "have the data a:b = 1", "{'a:b': 1.5}"),
            ("has_equipped", ["head", "iron_sword"], ["feet", "dirt"], "have dirt equipped in feet", "nothing"),
            ("has_display_text", ["§aHi"], ["H"], 'display "H"', '"Hi"'),
        ]:
            self.assert_decides(subject, check, passing, failing, f"expected {BOB} to {claim}", f"actual: {actual}")

    def test_a_missing_part_fails(self):
        subject = assert_that(replace(PIG, health=None))
        for call, part in [
            (subject.transform, "a transform"),
            (subject.display_block, "a display block"),
            (subject.item, "an item"),
            (lambda: subject.no.has_health(1), "health"),
            (lambda: subject.no.has_display_text("a"), "a display text"),
        ]:
            self.assert_fails(call, f"expected {BOB} to have {part}", "actual: it has none")

    def test_navigation_keeps_the_entitys_identity(self):
        turned = Rotation.about((0, 1, 0), 90)
        transform = Transform(Vec3(1, 0, 0), Vec3(2, 2, 2), UPRIGHT, turned)
        subject = assert_that(replace(PIG, transform=transform, display_block=LEVER, item=SWORD))
        subject.position().is_close_to((0, 0, 0))
        subject.display_block().of_type("lever")
        subject.item().is_material("iron_sword")
        subject.transform().translation().is_close_to((1, 0, 0))
        assert_that(transform).right_rotation().has_orientation(turned)
        self.assert_decides(
            subject.transform().scale(),
            "has_components_close_to",
            [(3, 3, 3), 1],
            [(2, 2, 4), 1],
            f"expected scale of {BOB} to be (2, 2, 4) on each axis, within 1",
            "actual: (2, 2, 2), off by 2",
        )
        self.assert_decides(
            subject.transform().left_rotation(),
            "has_orientation",
            [Rotation(0, 0, 0, -3), 0],
            [turned],
            f"expected left rotation of {BOB} to have the orientation (0, 0.707107, 0, 0.707107), within 0.01 degrees",
            "actual: (0, 0, 0, 1), off by 90 degrees",
        )


class GeometryTest(RecordingCase):
    def test_huge_distances_do_not_overflow(self):
        assert_that(Vec3(1e200, 0, 0)).is_close_to((0, 0, 0), 1e200).no.is_close_to((0, 0, 0), 1e199)

    def test_what_is_not_finite_always_fails(self):
        for call in (
            lambda: assert_that(Vec3(0, math.nan, 0)).no.has_components_close_to((0, 0, 0)),
            lambda: assert_that(Rotation(0, 0, 0, 0)).no.has_orientation(UPRIGHT),
            lambda: assert_that(replace(PIG, health=math.inf)).no.has_health(1),
        ):
            self.assertRaisesRegex(AssertionError, "cannot be compared", call)

    def test_bad_input(self):
        self.assert_refused(
            [
                (lambda: assert_that(Vec3(0, 0, 0)).is_close_to((math.inf, 0, 0)), "not inf"),
                (lambda: assert_that(UPRIGHT).has_orientation(UPRIGHT, math.nan), "not nan"),
                (lambda: assert_that(UPRIGHT).has_orientation(Rotation(0, 0, 0, 0)), "other than 0"),
                (lambda: assert_that(UPRIGHT).has_orientation((0, 0, 0, 1)), "not (0, 0, 0, 1)"),
                (lambda: assert_that(self.world).has_block_at((0, 0, 0)).with_state("a[b]"), "not 'a[b]'"),
            ]
        )
