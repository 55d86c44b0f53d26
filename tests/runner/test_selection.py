"""Which tests run."""

from tests.runner.project import InProject

BUY, SELL = "suite.test_shop.Shop.test_buy", "suite.test_shop.Shop.test_sell"
EMPTY = "suite.test_shop.Shop.WhenEmpty.test_refuses"
HOME = "suite.test_warp.Warp.test_home"
ALL = [BUY, SELL, EMPTY, HOME]


class SelectionTest(InProject):
    def setUp(self):
        super().setUp()
        self.write("suite/__init__.py", "")
        self.write(
            "suite/test_shop.py",
            """
            @tags("shop")
            class Shop(LightkeeperTestCase):
                def test_buy(self):
                    "Buys. #slow"

                def test_sell(self): pass

                class WhenEmpty(LightkeeperTestCase):
                    def test_refuses(self): pass
            """,
        )
        self.write("suite/test_warp.py", "class Warp(unittest.TestCase):\n @tags('slow')\n def test_home(self): pass")

    def listed(self, *arguments):
        outcome = self.lightkeeper("--list", *arguments)
        self.assertEqual((0, ""), (outcome.status, outcome.err))
        return outcome.out.splitlines()

    def usage_error(self, *arguments):
        outcome = self.lightkeeper(*arguments)
        self.assertEqual((2, ""), (outcome.status, outcome.out))
        return outcome.err.splitlines()[-1]

    def test_options_and_targets(self):
        for arguments, expected in {
            "": ALL,
            "--file warp": [HOME],
            "--file ^suite/test_shop.py$ --file warp": ALL,
            "--no-file sh.p": [HOME],
            "--filter buy|home": [BUY, HOME],
            "--no-filter buy --no-filter Empty": [SELL, HOME],
            "--tag slow": [BUY, HOME],
            "--tag #shop --no-tag slow": [SELL, EMPTY],
            "--tag slow --file shop": [BUY],
            "--file warp --no-tag shop": [HOME],
            "--pattern *warp.py": [HOME],
            "suite": ALL,
            "suite/test_warp.py": [HOME],
            "suite/test_shop.py::Shop": [BUY, SELL, EMPTY],
            "suite/test_shop.py::Shop::WhenEmpty suite/test_shop.py::Shop.test_buy": [EMPTY, BUY],
            f"{EMPTY} suite.test_warp": [EMPTY, HOME],
        }.items():
            with self.subTest(arguments):
                self.assertEqual(expected, self.listed(*arguments.split()))
        self.assertEqual(0, self.backend.attempts)

    def test_what_is_listed_is_what_runs(self):
        self.assertEqual([BUY, HOME], self.lightkeeper("--tag", "slow").ran)

    def test_a_verbose_list_shows_tags(self):
        self.assertEqual(f"{BUY} #shop #slow", self.listed("--verbose")[0])

    def test_shards_are_even_and_hold_each_test_once(self):
        shards = [self.listed("--shard", f"{number}/3") for number in (1, 2, 3)]
        self.assertEqual([2, 1, 1], [len(shard) for shard in shards])
        self.assertCountEqual(ALL, [name for shard in shards for name in shard])

    def test_a_tests_folder_that_is_no_package_is_found(self):
        self.write("tests/test_loose.py", "class Loose(unittest.TestCase):\n def test_it(self): pass")
        self.assertEqual([*ALL, "test_loose.Loose.test_it"], self.listed())

    def test_classes_nested_in_a_plain_test_case_are_found(self):
        self.write("test_plain.py", "class A(unittest.TestCase):\n class B(unittest.TestCase):\n  def test_it(self): 1")
        self.assertEqual(["test_plain.A.B.test_it"], self.listed("test_plain.py"))

    def test_bad_input_is_a_usage_error_that_names_it(self):
        (self.folder / "file").touch()
        for arguments, expected in {
            "--filter (buy": "--filter: '(buy' is not a regular expression",
            "--no-file *.py": "write .* instead of *",
            "--tag slw": "unknown tag 'slw'. The tags are: shop, slow.",
            "--no-tag slw": "unknown tag 'slw'",
            "--shard 0/2": "'0/2' is not a shard",
            "--shard 3/2": "'3/2' is not a shard",
            "--shard half": "'half' is not a shard",
            "--seed abc": "'abc' is not a whole number",
            f"--seed {2**70}": "seed must be a whole number from",
            "--server papr": "Did you mean 'paper'?",
            "--server paper:new": "not 'new'",
            "--output report.html": "'report.html' must end in .json",
            "--output file/report.xml": "report.xml cannot be written",
            "--coverage": "these tests use none",
            "suite/test_shp.py": "'suite/test_shp.py' is not a folder",
            "nowhere": "'nowhere' is not a folder",
            "suite/test_shop.py::Sho": "no test or class 'Sho'",
        }.items():
            with self.subTest(arguments):
                self.assertIn(expected, self.usage_error(*arguments.split()))

    def test_two_files_with_one_module_name_are_refused(self):
        self.write("a/test_same.py", "")
        self.write("b/test_same.py", "")
        for targets in (("a", "b"), ("a/test_same.py", "b/test_same.py")):
            with self.subTest(targets):
                self.assertIn("__init__.py", self.usage_error(*targets))

    def test_a_module_that_does_not_load_fails_unless_its_file_is_left_out(self):
        self.write("suite/test_broken.py", "def (")
        for arguments in (["--filter", "home"], ["suite/test_broken.py"], ["suite.test_broken"], ["--list"]):
            with self.subTest(arguments):
                outcome = self.lightkeeper(*arguments)
                self.assertEqual(1, outcome.status)
                self.assertIn("SyntaxError", outcome.out + outcome.err)
        self.assertEqual(ALL, self.listed("--no-file", "suite/test_broken.py"))
        self.assertIn("did not load: suite.test_broken", self.usage_error("--tag", "other"))

    def test_running_nothing_is_not_success(self):
        self.write("skipped/test_class.py", "@unittest.skip('no')\nclass A(unittest.TestCase):\n def test_it(self): 1")
        self.write("skipped/test_module.py", "raise unittest.SkipTest('no')")
        for arguments, expected in {
            "--filter nothing": "No test matched the selection, out of 4 found",
            "--filter nothing --list": "No test matched",
            "--shard 9/9": "No test matched",
            "--pattern check*.py": "No test was found in the working directory. Files must match check*.py",
            "skipped": "Every test was skipped",
            "skipped/test_module.py": "Every test was skipped",
        }.items():
            with self.subTest(arguments):
                outcome = self.lightkeeper(*arguments.split())
                self.assertEqual(5, outcome.status)
                self.assertIn(expected, outcome.out + outcome.err)


class PytestStyleTest(InProject):
    def test_the_tests_that_only_pytest_runs_are_named(self):
        source = """
            def test_function(minecraft): ...
            class TestPlain:
                def test_method(self): ...
            class TestData: ...
            class TestMixin:
                def test_shared(self): ...
            class TestIt(TestMixin, unittest.TestCase): ...
        """
        self.write("test_both.py", source)
        outcome = self.lightkeeper()
        self.assertEqual(["test_both.TestIt.test_shared"], outcome.ran)
        self.assertEqual("Only pytest runs these tests of test_both: test_function, TestPlain\n", outcome.err)
