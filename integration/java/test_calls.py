"""Methods, fields and values of a plugin, through `server.java`."""

import enum
import math
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from lightkeeper import InvalidArgumentError, JavaError, LightkeeperTestCase


class JavaTestCase(LightkeeperTestCase):
    def setUp(self):
        self.java = self.server.java
        self.bank = self.java.type("bank.Bank")()
        self.values = self.java.type("bank.Values")


class MembersTest(JavaTestCase):
    def test_a_plugin_is_called_on_the_main_thread(self):
        bank = self.java.plugin("Bank")
        self.assertRegex(bank.thread(), "^(main|Glowstone-scheduler.*|Server thread)$")
        self.assertEqual(bank, self.java.plugin("Bank"))
        self.assertNotEqual(bank, self.bank)

    def test_static_members_are_on_the_type(self):
        bank = self.java.type("bank.Bank")
        self.addCleanup(setattr, bank, "motto", bank.motto)
        bank.motto = "spend"
        self.assertEqual((bank.fee(250), bank.LIMIT, bank.motto), (25, 1000, "spend"))

    def test_a_nested_class_is_written_with_a_dot_or_a_dollar(self):
        receipt = self.bank.deposit("Alex", 100)
        self.assertEqual(receipt, self.java.type("bank.Bank.Receipt")("Alex", 100))
        self.assertNotEqual(receipt, self.java.type("bank.Bank$Receipt")("Alex", 101))
        self.assertEqual((receipt.amount(), str(receipt)), (100, "Receipt[holder=Alex, amount=100]"))

    def test_private_members_need_asking_for(self):
        for name in "open", "opened":
            with self.assertRaisesRegex(InvalidArgumentError, rf"bank.Bank.{name} is not public.*java.private"):
                getattr(self.bank, name)
        inside = self.java.private(self.bank)
        inside.opened = 5
        self.assertEqual((inside.open(), inside.opened), (6, 6))

    def test_a_field_is_read_by_name_when_a_method_hides_it(self):
        self.bank.deposit("Alex", 100)
        self.assertEqual(self.java.field(self.bank, "balances"), {"Alex": 90})

    def test_a_collection_is_changed_in_place_through_a_reference(self):
        self.bank.deposit("Alex", 100)
        self.java.by_reference(self.bank).balances().clear()
        self.assertEqual(self.bank.balances(), {})

    def test_a_closed_class_of_the_jdk_is_used_through_its_interface(self):
        letters = self.java.by_reference(self.java.type("java.util.List")).of("a", "b")
        self.assertEqual(letters.iterator().next(), "a")

    def test_an_exception_arrives_with_its_causes_and_trace(self):
        with self.assertRaisesRegex(JavaError, r"(?s)negative.*at .*bank.Bank.deposit.*Caused by.*the root") as caught:
            self.bank.deposit("Alex", -1)
        error = caught.exception
        self.assertEqual((error.class_name, error.message), ("java.lang.IllegalArgumentException", "negative"))
        self.assertEqual([cause.class_name for cause in error.causes], ["java.io.IOException"])
        self.assertEqual(error.exception.getMessage(), "negative")
        self.assertNotIn("lightkeeper.agent", str(error))


class ValuesTest(JavaTestCase):
    def test_values_come_back_as_they_went(self):
        scalars = [None, True, 7, -(2**63), 10**30, 0.1, 1.0, math.inf, 'é😀\n"', b"\0\xff", uuid4(), Decimal("1.10")]
        for value in *scalars, scalars, {1, "a"}, {"a": [1.5], 2: {}}:
            with self.subTest(value):
                echoed = self.values.echo(value)
                self.assertEqual((echoed, type(echoed)), (value, type(value)))
        self.assertTrue(math.isnan(self.values.echo(math.nan)))

    def test_a_value_has_the_type_of_its_literal(self):
        values = 1, 2**40, 2**70, 1.0, "a", Decimal(1), [], timedelta(seconds=-1.5), datetime.now(UTC)
        expected = "Integer Long BigInteger Double String BigDecimal ArrayList Duration Instant"
        self.assertEqual(" ".join(map(self.values.classOf, values)), expected)

    def test_elements_take_the_declared_type(self):
        self.assertEqual(self.values.total([0.1, 2, Decimal("0.2")]), Decimal("2.3"))
        self.assertEqual(self.values.sum({"GOLD": {1, 2}}), 3)
        self.assertEqual(self.values.reversed((1, 2)), [2, 1])
        self.assertEqual(self.values.single(0.1), 0.1)

    def test_an_enum_is_its_name_and_keeps_its_methods(self):
        gold = self.java.type("bank.Values.Tier").GOLD
        self.assertEqual((gold, gold.name, gold.rank(), self.values.classOf(gold)), ("GOLD", "GOLD", 2, "Tier"))
        self.assertEqual([self.values.tier(each) for each in ("IRON", enum.Enum("Tier", "IRON").IRON)], ["IRON"] * 2)

    def test_what_is_empty_or_false_in_java_is_false(self):
        optional, letters = self.java.type("java.util.Optional"), self.java.type("java.util.ArrayList")()
        self.assertEqual([bool(each) for each in (optional.empty(), letters, optional.of(1))], [False, False, True])
        self.assertIs(self.java.by_reference(letters).add("a"), True)
        self.assertTrue(letters and self.bank)

    def test_an_object_can_be_a_key(self):
        self.assertEqual(self.values.byReceipt()[self.bank.deposit("Alex", 1)], "first")

    def test_what_contains_itself_ends_in_a_reference(self):
        (inner,) = self.values.cycle()
        self.assertEqual(inner.size(), 1)


class BadInputTest(JavaTestCase):
    def refused(self, pattern):
        return self.assertRaisesRegex(InvalidArgumentError, pattern)

    def test_an_unknown_name_is_given_the_nearest(self):
        for wrong, right in ("bank.Bnak", "bank.Bank"), ("Values", "bank.Values"), ("java.utl.UUID", "java.util.UUID"):
            with self.refused(f"Did you mean '{right}'"):
                self.java.type(wrong)
        with self.refused("no method or field 'depsit'. Did you mean 'deposit'"):
            self.bank.depsit("Alex", 1)
        with self.refused("Did you mean 'Bank'"):
            self.java.plugin("bank")

    def test_an_ambiguous_call_lists_the_overloads_and_a_cast_chooses(self):
        with self.refused(r"ambiguous.*\n  pick\(int, long\)\n  pick\(long, int\)"):
            self.values.pick(1, 2)
        self.assertEqual(self.values.pick(self.java.cast(1, "long"), 2), "long, int")

    def test_arguments_that_fit_nothing_are_refused(self):
        for amount in 1.5, "1", None, True, 2**40:
            with self.subTest(amount), self.refused(r"cannot take .*\n  deposit\(String, int\)"):
                self.bank.deposit("Alex", amount)
        with self.refused("no counterpart in Java"):
            self.values.echo(object())
        with self.refused("no keyword arguments"):
            self.bank.deposit("Alex", amount=1)

    def test_a_member_is_used_only_as_what_it_is(self):
        bank = self.java.type("bank.Bank")
        with self.refused("not static"):
            bank.deposit("Alex", 1)
        with self.refused("final"):
            bank.LIMIT = 1
        with self.refused("Call it"):
            self.assertTrue(self.bank.balances)


class LifetimeTest(JavaTestCase):
    kept = []

    def test_1_a_reference_is_kept(self):
        self.kept.append(self.bank)
        self.assertEqual(self.bank.balances(), {})

    def test_2_but_it_has_ended_with_its_test(self):
        if not self.kept:
            self.skipTest("it follows the test before it")
        with self.assertRaisesRegex(InvalidArgumentError, "bank.Bank.* has ended"):
            self.kept[0].balances()
