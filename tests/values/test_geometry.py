import math
import unittest

from lightkeeper import BlockPos, Face, InvalidArgumentError, Rotation, Vec3


class GeometryTest(unittest.TestCase):
    def test_a_point_lies_in_the_block_below_it(self):
        self.assertEqual(Vec3(-0.5, 64, 1.9).block().offset(*Face.EAST.normal), BlockPos(0, 64, 1))

    def test_rotations_compare_as_orientations(self):
        start = Rotation.about((0, 2, 0), 10)
        for degrees, expected in [(10, 0), (370, 0), (100, 90), (280, 90), (190, 180), (10.000001, 0.000001)]:
            self.assertAlmostEqual(start.angle_to(Rotation.about((0, 1, 0), degrees)), expected, places=9)

    def test_quarter_turns_about_two_axes_are_a_third_of_a_turn_apart(self):
        self.assertAlmostEqual(Rotation(5, 0, 0, 5).angle_to(Rotation.about((0, 1, 0), 90)), 120)

    def test_what_has_no_orientation(self):
        self.assertTrue(math.isnan(Rotation(math.inf, 0, 0, 1).angle_to(Rotation(0, 0, 0, 1))))
        self.assertRaisesRegex(InvalidArgumentError, "direction", Rotation.about, (0, 0, 0), 90)
