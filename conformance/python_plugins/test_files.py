"""What a Python plugin saves ends with the test."""

from functools import partial

from lightkeeper import LightkeeperTestCase


def counter(platform, step):
    file = platform.data_folder / "count"
    file.write_text(str(step + (int(file.read_text()) if file.exists() else 0)))


class FilesTest(LightkeeperTestCase):
    plugins = [partial(counter, step=1), partial(counter, step=2)]

    @classmethod
    def setUpClass(cls):
        cls.seeded = cls.server.plugin_data_directory("counter-2") / "count"
        cls.seeded.parent.mkdir(parents=True, exist_ok=True)
        cls.seeded.write_text("40")

    def test_one_of_two_that_would_see_each_other(self):
        self.assertEqual((self.server.plugin_data_directory("counter") / "count").read_text(), "1")
        self.assertEqual(self.seeded.read_text(), "42")

    test_the_other = test_one_of_two_that_would_see_each_other
