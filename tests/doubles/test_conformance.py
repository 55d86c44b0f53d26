"""Every suite passes what is right, and every clause fires on a subject that is broken in just that way."""

import pickle
import threading
import unittest
import warnings
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from decimal import Decimal
from types import SimpleNamespace
from uuid import UUID, uuid4

from lightkeeper import InvalidArgumentError, LightkeeperWarning
from lightkeeper.adapters import Adapter
from lightkeeper.plugin import (
    Cancellable,
    Choice,
    CommandError,
    Event,
    Feature,
    Integer,
    MemoryStorage,
    Number,
    OnlinePlayer,
    SqliteStorage,
    Text,
    Word,
    events,
)
from lightkeeper.plugin.senders import HostedPlayer
from lightkeeper.settings.model import Settings
from lightkeeper_doubles import Economies, Platforms, Senders, Storages, conformance
from lightkeeper_doubles.backend import FakeBackend
from lightkeeper_doubles.conformance import economy, parsers, platform, players, storage
from lightkeeper_doubles.conformance import events as event_clauses
from tests.doubles.broken import Except, Raising, SuiteTest, nothing, registered


def _deaf_to(event_type):
    return lambda p: {"on": lambda kind, handler: registered() if kind is event_type else p.on(kind, handler)}


def _sending(change):
    class Changing(HostedPlayer):
        def send_message(self, *parts):
            super().send_message(*map(change, parts))

    def player(p, name):
        found = p.player(name)
        return found and Changing(found._host, found._guard, found._profile)

    return lambda p: {"player": lambda name: player(p, name)}


def _doubling(p):
    def player(name):
        found = p.player(name)
        return found and Except(found, send_message=lambda *parts: [found.send_message(*parts) for _ in range(2)])

    return {"player": player}


def _with_id(make):
    return lambda p: {"player": lambda name: p.player(name) and Except(p.player(name), unique_id=make())}


def _commands(change):
    return lambda p: {"register_command": lambda name, run, **options: change(p.register_command, name, run, options)}


def _cached(function):
    known = {}
    return lambda name: known.setdefault(name.lower(), function(name))


class _Missing(Except):
    def __getattr__(self, name):
        if name == "shutdown":
            raise AttributeError(name)
        return super().__getattr__(name)


BROKEN_PLATFORMS = {
    "whole-port": lambda p: {"__class__": _Missing},
    "name": lambda p: {"name": " "},
    "console": lambda p: {"console": Except(p.console, has_permission=nothing)},
    "console-message": lambda p: {"console": Except(p.console, send_message=lambda text: None.name)},
    "logger": lambda p: {"logger": print},
    "data-folder": lambda p: {"data_folder": p.data_folder / "missing"},
    "unknown-player": lambda p: {"player": Senders.player},
    "online-players": lambda p: {"online_players": lambda shared=[]: shared},
    "unknown-plugin": lambda p: {"is_plugin_loaded": bool},
    "stray-plugin": lambda p: {"identify": nothing},
    "other-thread-is-not-main": lambda p: {"is_main_thread": lambda: True},
    "write-off-main-thread": lambda p: {"run_console_command": nothing},
    "undeclared-feature": lambda p: {"supports": lambda feature: feature is not Feature.BLOCKS},
    "handler-order": lambda p: {"on": lambda kind, handler: p.on(kind, handler) and registered()},
    "command-name-taken": lambda p: {"register_command": registered},
    "placeholders": lambda p: {"expand_placeholders": lambda text: p.expand_placeholders(p.expand_placeholders(text))},
    "task-runs-later-on-main": lambda p: {"schedule": lambda task, **options: task() or registered()},
    "delay-follows-clock": lambda p: {"schedule": lambda task, delay=0, every=None: p.schedule(task, every=every)},
    "task-repeats-until-cancelled": lambda p: {"schedule": lambda *a, **k: p.schedule(*a, **k) and registered()},
    "worker-hands-back": lambda p: {"run_async": lambda work, then: then(work())},
    "console-command": lambda p: {"run_console_command": lambda line: p.run_console_command(line.lower())},
    "join-event": _deaf_to(events.PlayerJoined),
    "quit-event": _deaf_to(events.PlayerQuit),
    "gone-before-quit-event": lambda p: {"player": lambda name: Except(p.player(name), is_online=lambda: True)},
    "unique-id": lambda p: {"player": lambda name: Except(p.player(name), unique_id=name)},
    "unique-id-survives-a-rejoin": _with_id(uuid4),
    "unique-ids-differ": _with_id(lambda: UUID(int=1)),
    "events-come-once": lambda p: {"on": lambda kind, handler: p.on(kind, lambda e: [handler(e), handler(e)])},
    "messages-come-once-and-in-order": _doubling,
    "colors": _sending(lambda part: replace(part, color=None) if isinstance(part, Text) else part),
    "fresh-wrappers": lambda p: {"player": _cached(p.player)},
    "message": _sending(lambda part: part.replace('"', "") if isinstance(part, str) else part),
    "rich-text": _sending(lambda part: replace(part, hover=None) if isinstance(part, Text) else part),
    "permissions": lambda p: {"player": lambda name: Except(p.player(name), has_permission=bool)},
    "player-command": _commands(lambda add, name, run, options: add(name, lambda who, words: run(who, words[1:]))),
    "command-permission": _commands(lambda add, name, run, options: add(name, run)),
    "completion": _commands(lambda add, name, run, options: add(name, run, permission=options.get("permission"))),
    "command-as-player": lambda p: {"run_player_command": lambda player, line: p.run_console_command(line)},
    "chat-event": _deaf_to(events.PlayerChatted),
    "cancelled-chat": lambda p: {"on": lambda kind, handler: p.on(kind, lambda event: handler(replace(event)))},
    "action-bar": lambda p: {"action_bar": lambda player, *parts: player.send_message(*parts)},
    "blocks": lambda p: {"set_block_at": nothing},
    "inventory": lambda p: {"give": lambda player, item: p.give(player, item) or True},
    "menu-opens-and-closes": lambda p: {"close_menu": nothing},
    "menu-click": lambda p: {"on": lambda kind, handler: p.on(kind, lambda event: handler(replace(event)))},
}


class PlatformTest(SuiteTest):
    def test_the_fakes_conform_with_every_clause_checked(self):
        with Platforms.conforming().install() as fake:
            self.assertEqual(conformance.check_platform(fake), [])
            self.assertEqual(conformance.summarize(fake), "no violations")
            self.assertEqual(
                (fake.online_players(), fake.registration_order[-1] in fake.unregistered_labels), ([], True)
            )
        self.assertEqual(conformance.check_platform(Platforms.conforming().build()), [])
        self.assertEqual(conformance.check_platform(Platforms.lenient()), [])

    def test_from_another_thread(self):
        fake, found = Platforms.conforming().install(), []
        thread = threading.Thread(target=lambda: found.append(conformance.summarize(fake)))
        thread.start()
        thread.join()
        self.assertEqual(found, ["no violations"])

    def test_what_is_not_declared_is_not_checked(self):
        builder = Platforms.lenient()
        for feature in Feature:
            builder.supporting(feature, False)
        summary = conformance.summarize(builder)
        self.assertRegex(summary, "^no violations\n")
        self.assertIn("menu-click: not checked, as the platform does not declare menus", summary)

    def test_on_a_host_with_its_own_main_thread(self):
        server = FakeBackend(Settings()).open()
        self.addCleanup(server.close, keep_folder=False)
        found = []
        server.load_plugin(lambda host: found.extend([host, conformance.summarize(host)]))
        host, from_inside = found
        self.assertRegex(from_inside, "(?s)^no violations.*holds the main thread.*it needs a driver")
        self.assertEqual(conformance.summarize(host, conformance.GatewayDriver(server)), "no violations")

        check = threading.Thread(target=lambda: found.append(conformance.check_platform(host, timeout=30)))
        with self.assertWarnsRegex(LightkeeperWarning, r"skipped \d+ clauses .*no driver: join-event, quit-event"):
            check.start()
            while check.is_alive():
                server.server.wait_ticks(1)
                check.join(0.001)
        self.assertEqual((found[2], server.server.take_errors()), ([], []))

    def test_each_clause_fires(self):
        def check(members):
            fake = Platforms.conforming()
            changed = members(fake)
            return conformance.check_platform(changed.pop("__class__", Except)(fake, **changed), timeout=0.02)

        self.assert_each_fires((platform.CLAUSES + players.PLAYER_CLAUSES).clauses, BROKEN_PLATFORMS, check)

    def test_an_exception_is_named_with_its_place(self):
        fake = Platforms.conforming()
        (violation,) = conformance.check_platform(Except(fake, is_plugin_loaded=lambda name: 1 / 0))
        self.assertRegex(violation, r"ZeroDivisionError.* in <lambda> \(.*test_conformance.py:\d+\)$")

    def test_slips_with_an_adapter(self):
        room = type("Room", (Adapter,), dict.fromkeys(Adapter.__abstractmethods__, nothing))
        self.assertRaisesRegex(InvalidArgumentError, "not 'ACTION_BARS'", room, "room", "ACTION_BARS")
        (violation,) = conformance.check_platform(room("room"))
        self.assertIn("Check the platform that its load() gives", violation)

    def test_an_inline_or_unconfigured_double_does_not_conform(self):
        (violation,) = conformance.check_platform(Platforms.lenient().main_thread_inline())
        self.assertEqual(violation, "task-runs-later-on-main: a task ran before schedule() returned")
        self.assertEqual(pickle.loads(pickle.dumps(violation)).clause, violation.clause)
        self.assertEqual(conformance.summarize([violation]), f"1 violation\n  {violation}")
        self.assertIn("Add .online_players", conformance.summarize(Platforms.strict()))


class NeverRaisingTest(unittest.TestCase):
    def test_no_suite_raises_whatever_it_is_given(self):
        self.enterContext(warnings.catch_warnings(action="ignore", category=LightkeeperWarning))
        checks = [
            conformance.check_platform,
            conformance.check_gateway,
            conformance.check_storage,
            conformance.check_economy,
            conformance.check_events,
            lambda subject: conformance.check_economy_mutating(subject, UUID(int=1)),
            lambda subject: conformance.check_arg_parsers(Platforms.conforming(), [subject]),
        ]
        for number, check in enumerate(checks):
            for subject in (None, Raising()):
                with self.subTest(number=number, subject=type(subject)):
                    self.assertTrue(check(subject))

    def test_a_check_of_nothing_warns(self):
        self.assertWarnsRegex(LightkeeperWarning, "nothing to check", conformance.check_events)

    def test_ctrl_c_gets_out(self):
        def interrupt():
            raise KeyboardInterrupt

        self.assertRaises(KeyboardInterrupt, conformance.check_economy, SimpleNamespace(is_available=interrupt))


class ParserTest(SuiteTest):
    def setUp(self):
        self.platform = Platforms.strict().online_players([Senders.player("Alex")]).install()

    def test_ours_conform(self):
        ours = [Word(), Number(0, 5), Integer(), Choice("on", "off"), OnlinePlayer()]
        self.assertEqual(conformance.check_arg_parsers(self.platform, ours), [])

    def test_each_clause_fires(self):
        def refuse_silently(host, word):
            raise CommandError

        broken = {
            "refuses-with-command-error": Except(Word(), parse=lambda host, word: int(word)),
            "refusal-has-a-reason": Except(Word(), parse=refuse_silently),
            "gives-a-usable-value": Except(Word(), parse=lambda host, word: float(word) if word == "nan" else 1),
            "suggests-single-words": Except(Word(), suggest=lambda host: ["two words"]),
            "accepts-its-suggestions": Except(Integer(), suggest=lambda host: ["<amount>"]),
        }
        self.assert_each_fires(
            parsers.CLAUSES.clauses, broken, lambda it: conformance.check_arg_parsers(self.platform, [it])
        )


class EventTest(SuiteTest):
    def test_ours_conform(self):
        @dataclass(frozen=True)
        class Sale(Cancellable):
            items: list = field(default_factory=list)

        ours = [each for each in vars(events).values() if isinstance(each, type) and issubclass(each, Event)]
        self.assertEqual(conformance.check_events(Sale, *ours), [])

    def test_each_clause_fires(self):
        broken = {
            "derives-from-event": dict,
            "reserved-names": type("Sale", (Cancellable,), {"__annotations__": {"cancelled": bool}}),
            "cancels-only-if-cancellable": type("Sale", (Event,), {"cancel": nothing}),
            "no-shared-state": type("Sale", (Event,), {"items": []}),
        }
        self.assert_each_fires(event_clauses.CLAUSES.clauses, broken, conformance.check_events)


class EconomyTest(SuiteTest):
    scratch = UUID(int=1)

    def working(self):
        return Economies.in_memory().balance(self.scratch, 3).build()

    def test_ours_conform_and_only_the_scratch_account_moves(self):
        bank = self.working()
        self.assertEqual(conformance.check_economy(bank) + conformance.check_economy(Economies.absent()), [])
        self.assertEqual(bank.movements, [])
        self.assertEqual(conformance.check_economy_mutating(bank, self.scratch), [])
        self.assertEqual((bank.balance(self.scratch), {account for account, _ in bank.movements}), (3, {self.scratch}))

    def test_each_reading_clause_fires(self):
        broken = {
            "availability": Except(self.working(), is_available=lambda: "yes"),
            "absent-refuses": Except(self.working(), is_available=lambda: False),
            "exact-balance": Except(self.working(), balance=lambda account: 0.0),
            "unused-account-is-empty": Except(self.working(), balance=lambda account: Decimal(100)),
        }
        self.assert_each_fires(economy.READING.clauses, broken, conformance.check_economy)

    def test_each_mutating_clause_fires(self):
        def check(members):
            bank = self.working()
            return conformance.check_economy_mutating(Except(bank, **members(bank)), self.scratch)

        broken = {
            "deposit-adds": lambda bank: {"deposit": lambda who, amount: bank.deposit(who, round(amount))},
            "withdrawal-takes": lambda bank: {"withdraw": lambda who, amount: True},
            "no-overdraft": lambda bank: {"withdraw": lambda who, sum: bank.withdraw(who, min(sum, bank.balance(who)))},
            "bad-amount": lambda bank: {"deposit": lambda who, amount: bank.deposit(who, abs(amount))},
        }
        self.assert_each_fires(economy.MUTATING.clauses, broken, check)
        self.assertEqual(
            conformance.check_economy_mutating(Economies.absent(), self.scratch)[0].clause, "scratch-account"
        )


class StorageTest(SuiteTest):
    def test_ours_conform(self):
        self.assertEqual(conformance.check_storage(Storages.sqlite()), [])
        self.assertEqual(conformance.check_storage(Storages.memory(), durable=False), [])

    def test_each_clause_fires(self):
        def memory_except(members):
            def open_storage(folder):
                real = MemoryStorage()
                self.addCleanup(real.close)
                return Except(real, **members(real))

            return open_storage

        def flat(real):
            entered = []

            @contextmanager
            def transaction():
                entered.append(None)
                with real.transaction() if len(entered) == 1 else nullcontext():
                    yield

            return {"transaction": transaction}

        def one_thread(real):
            owner = threading.current_thread()
            return {"save": lambda *what: threading.current_thread() is owner and real.save(*what)}

        def starting_afresh(folder):
            file = folder / "data.db"
            if file.exists() and not file.read_bytes().startswith(b"SQLite"):
                file.unlink()
            return SqliteStorage(file)

        broken = {
            "missing-record": memory_except(lambda real: {"load": lambda *key: real.load(*key) or ()}),
            "round-trip": memory_except(lambda real: {"save": lambda s, p, r: real.load(s, p) or real.save(s, p, r)}),
            "separate-records": memory_except(lambda real: {"load": lambda section, player: real.load("a", player)}),
            "delete": memory_except(lambda real: {"delete": nothing}),
            "rollback": memory_except(lambda real: {"transaction": nullcontext}),
            "nested-transaction": memory_except(flat),
            "any-thread": memory_except(one_thread),
            "closed-refuses": memory_except(lambda real: {"close": nothing}),
            "survives-reopening": Storages.memory(),
            "corrupt-files-untouched": starting_afresh,
        }
        self.assert_each_fires(storage.CLAUSES.clauses, broken, conformance.check_storage)
