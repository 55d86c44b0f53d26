"""Parts for subjects that are broken in just one way."""

import unittest
from types import SimpleNamespace


class Except:
    """`real`, except for some members."""

    def __init__(self, real, **members):
        vars(self).update(members, _real=real)

    def __getattr__(self, name):
        return getattr(self._real, name)


class Raising:
    def __getattr__(self, name):
        raise SystemExit(name)


def nothing(*arguments, **options):
    return None


def registered(*arguments, **options):
    return SimpleNamespace(cancel=nothing)


class SuiteTest(unittest.TestCase):
    def assert_each_fires(self, clauses, broken, check):
        self.assertEqual(sorted(broken), sorted(clauses))
        for name, subject in broken.items():
            with self.subTest(name):
                self.assertIn(name, [violation.clause for violation in check(subject)])
