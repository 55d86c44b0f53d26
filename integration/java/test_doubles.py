"""Spies, stubs and strict doubles."""

import threading
from contextlib import contextmanager
from unittest.mock import ANY

from lightkeeper import InvalidArgumentError, JavaError, LightkeeperTestCase


class DoublesTestCase(LightkeeperTestCase):
    def setUp(self):
        self.java = self.server.java
        self.type = self.java.type("bank.Bank")
        self.bank = self.type()

    @contextmanager
    def fails_the_test(self, pattern):
        yield
        messages = [error.message for error in self.server.errors.captured() if error.phase == "test"]
        self.server.errors.clear()
        self.assertEqual(len(messages), 1, messages)
        self.assertRegex(messages[0], pattern)


class SpyTest(DoublesTestCase):
    def test_it_records_arguments_results_and_exceptions(self):
        spy = self.java.spy("bank.Bank.deposit")
        self.assertFalse(spy.called)
        receipt = self.bank.deposit("Alex", 100)
        self.bank.tryDeposit("Sam", -1)
        first, second = spy.called(2).calls
        self.assertEqual((first.args, first.returned, first.raised), ((self.bank, "Alex", 100), receipt, None))
        self.assertEqual((second.returned, second.raised.message), (None, "negative"))
        self.assertEqual(self.bank.balances(), {"Alex": 90})

    def test_the_instance_may_be_left_out_of_a_check(self):
        spy = self.java.spy("bank.Bank.deposit")
        self.bank.deposit("Alex", 100)
        spy.called_with("Alex", 100).called_with(self.bank, ANY, 100)
        for wrong in ("Alex", 101), (self.type(), "Alex", 100):
            with self.assertRaisesRegex(AssertionError, r"call 1: \(<Java bank.Bank>, 'Alex', 100\)"):
                spy.called_with(*wrong)

    def test_it_sees_private_recursive_and_off_thread_calls(self):
        factorial, opening, fee = (self.java.spy(f"bank.Bank.{name}") for name in ("factorial", "open", "fee"))
        self.assertEqual((self.type.factorial(3), self.java.private(self.bank).open()), (6, 1))
        self.bank.feeOnAnotherThread(50)
        self.assertEqual([(*call.args, call.returned) for call in factorial.calls], [(3, 6), (2, 2), (1, 1)])
        opening.called(1)
        fee.called_with(50)

    def test_an_inherited_method_is_watched_only_for_the_class_named(self):
        spy = self.java.spy("bank.Bank.Vip.greet")
        for name in "Customer", "Vip":
            self.java.type(f"bank.Bank.{name}")().greet()
        spy.called(1)

    def test_what_cannot_be_watched_is_refused(self):
        for path, problem in {
            "bank.Bank.depositt": "Did you mean 'deposit'",
            "bank.Bank": "is a class",
            "fee": "expected a path",
            "bank.Bank.fee(String)": r"no such overload.*\n  fee\(int\)",
            "bank.Bank.Auditor.approves": "abstract",
            "java.lang.System.nanoTime": "JDK",
        }.items():
            with self.subTest(path), self.assertRaisesRegex(InvalidArgumentError, problem):
                self.java.spy(path)


class StubTest(DoublesTestCase):
    def test_a_value_answers_every_overload_until_the_block_ends(self):
        with self.java.stub("bank.Bank.fee", 1) as stub:
            self.bank.deposit("Alex", 100)
            self.assertEqual((self.bank.balances(), self.type.fee(100, False)), ({"Alex": 99}, 1))
        self.assertEqual(self.type.fee(100), 10)
        stub.called(2)

    def test_a_path_may_name_one_overload_and_the_newest_stub_answers(self):
        self.java.stub("bank.Bank.fee(int)", 1)
        with self.java.stub("bank.Bank.fee(int)", 2):
            self.assertEqual((self.type.fee(100), self.type.fee(100, False)), (2, 10))
        self.assertEqual(self.type.fee(100), 1)

    def test_a_function_answers_on_any_thread_and_may_call_java(self):
        self.java.stub("bank.Bank.fee(int)", lambda amount: self.type.factorial(amount))
        self.assertEqual((self.type.fee(4), self.bank.feeOnAnotherThread(5)), (24, 120))

    def test_a_function_may_take_the_instance_or_not(self):
        receipt = self.java.type("bank.Bank.Receipt")
        with self.java.stub("bank.Bank.deposit", lambda holder, amount: receipt(holder, -amount)):
            self.assertEqual(self.bank.deposit("Alex", 5).amount(), -5)
        with self.java.stub("bank.Bank.deposit", lambda bank, holder, amount: receipt(str(bank == self.bank), 0)):
            self.assertEqual(self.bank.deposit("Alex", 5).holder(), "True")

    def test_an_exception_is_thrown(self):
        def throw(amount):
            raise JavaError("java.lang.IllegalStateException", "closed")

        made = self.java.type("java.lang.IllegalStateException")("closed")
        for answer in made, JavaError("IllegalStateException", "closed"), throw:
            with self.subTest(answer), self.java.stub("bank.Bank.fee(int)", answer):
                self.assertEqual(self.bank.tryDeposit("Alex", 1), "caught java.lang.IllegalStateException: closed")
        self.java.stub("bank.Bank.fee", OSError("closed"))
        self.assertEqual(self.bank.tryDeposit("Alex", 1), "caught java.lang.RuntimeException: closed")

    def test_it_is_told_its_answer_later_like_a_python_stub(self):
        seen = []
        stub = self.java.stub("bank.Bank.fee(int)").side_effect(seen.append)
        self.assertEqual(self.type.fee(100), 10)
        stub.return_value(3)
        self.assertEqual((self.type.fee(200), seen), (3, [100, 200]))

    def test_a_value_of_the_wrong_type_is_refused_at_once(self):
        for answer in "six", None, 1.5:
            with self.subTest(answer), self.assertRaisesRegex(InvalidArgumentError, r"fee\(int\) returns int, but"):
                self.java.stub("bank.Bank.fee(int)", answer)
        with self.assertRaisesRegex(InvalidArgumentError, "not an exception class"):
            self.java.stub("bank.Bank.fee", JavaError("bank.Bank"))
        self.assertEqual(self.type.fee(100), 10)

    def test_a_faulty_function_fails_the_test_though_the_plugin_catches(self):
        for function, problem in (
            (lambda amount: "six", r'fee\(int\) returns int, but its answer is String "six"'),
            (lambda amount: 1 // 0, "answer to bank.Bank.fee raised ZeroDivisionError"),
            (lambda amount: self.server.current_tick(), "cannot use the test's bots or server"),
        ):
            with self.subTest(problem), self.java.stub("bank.Bank.fee", function), self.fails_the_test(problem):
                self.assertRegex(self.bank.tryDeposit("Alex", 1), "^caught")

    def test_a_function_that_hangs_fails_the_test_and_frees_the_server(self):
        release = threading.Event()
        self.addCleanup(release.set)
        self.java.stub("bank.Bank.fee", lambda amount: release.wait() and 1)
        with self.fails_the_test("bank.Bank.fee did not return within 4"):
            for _ in range(3):
                self.assertRegex(self.bank.tryDeposit("Alex", 1), "^caught")


class StrictDoubleTest(DoublesTestCase):
    def test_it_answers_with_values_and_functions_and_records(self):
        auditor = self.java.double("bank.Bank.Auditor", approves=lambda holder, amount: amount < 100, note=None)
        self.assertEqual([self.bank.audited(auditor, "Alex", amount) for amount in (5, 500)], ["done", "refused"])
        auditor.approves.called(2).called_with("Alex", 500)
        self.assertEqual([call.args[0].amount() for call in auditor.note.calls], [5])
        self.assertIs(auditor.approves("Sam", 1), True)

    def test_a_call_that_was_not_configured_fails_the_test_though_the_plugin_catches(self):
        auditor = self.java.double("bank.Bank.Auditor", approves=True)
        with self.fails_the_test(r"called bank.Bank\$Auditor.note\(.*not told about.\n  Add note="):
            self.assertEqual(self.bank.audited(auditor, "Alex", 5), "caught")

    def test_a_wrong_type_fails_the_test(self):
        auditor = self.java.double("bank.Bank.Auditor", approves="yes")
        with self.fails_the_test("approves returns boolean"):
            self.bank.audited(auditor, "Alex", 5)

    def test_only_an_interface_and_its_methods_are_accepted(self):
        with self.assertRaisesRegex(InvalidArgumentError, "Did you mean 'approves'"):
            self.java.double("bank.Bank.Auditor", approve=True)
        with self.assertRaisesRegex(InvalidArgumentError, "not an open interface"):
            self.java.double("bank.Bank")
