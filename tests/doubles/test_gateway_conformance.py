"""The gateway suite passes the fake, and every clause fires on a gateway that is broken in just that way."""

from contextlib import nullcontext
from uuid import UUID

from lightkeeper.settings.model import Settings
from lightkeeper.values.capability import Capability
from lightkeeper.values.server import CommandResult
from lightkeeper_doubles import conformance
from lightkeeper_doubles.backend import FakeBackend
from lightkeeper_doubles.conformance import gateway
from tests.doubles.broken import Except, SuiteTest, nothing


def _facet(name, **members):
    return lambda g: {name: Except(getattr(g, name), **{key: make(getattr(g, name)) for key, make in members.items()})}


def _just(value):
    return lambda facet: lambda *arguments: value


def _swallowing_load(g):
    def load(plugin):
        try:
            return g.load_plugin(plugin)
        except ZeroDivisionError:
            return nothing

    return {"load_plugin": load}


def _late_tasks(g):
    def late(host):
        return Except(host, schedule=lambda task: host.schedule(task, delay=1))

    return {"load_plugin": lambda plugin: g.load_plugin(lambda host: plugin(late(host)))}


BROKEN_GATEWAYS = {
    "running": _facet("server", failure=_just("It died")),
    "ticks-pass": _facet("server", wait_ticks=_just(None)),
    "unknown-console-command": _facet("server", execute_command=_just(CommandResult(True))),
    "offline-uuid": _facet("bots", join=lambda bots: lambda specs: bots.join(specs) and [UUID(int=1)]),
    "name-in-use": _facet("bots", join=lambda bots: lambda specs: bots.remove(specs[0].name) or bots.join(specs)),
    "removed-bot": _facet("bots", remove=_just(None)),
    "permissions": _facet("bots", has_permission=_just(True)),
    "chat-reaches-everyone": _facet("actions", chat=_just(None)),
    "clear-screen": _facet("screen", clear=_just(None)),
    "together-holds-back": _facet("bots", together=_just(nullcontext())),
    "teleport": _facet("bots", teleport=lambda bots: lambda name, world, *rest: bots.teleport(name, None, *rest)),
    "world-life": _facet("worlds", delete=_just(None)),
    "blocks": _facet("worlds", set_block_at=_just(None)),
    "inventory": _facet("bots", give=_just(None)),
    "no-menu": _facet("menus", click=_just(None)),
    "undeclared-capability": _facet("screen", titles=_just([])),
    "barrier-covers-next-tick": _late_tasks,
    "plugin-unloads": lambda g: {"load_plugin": lambda plugin: g.load_plugin(plugin) and nothing},
    "load-failure-is-raised": _swallowing_load,
    "handler-failure-is-logged-once": _facet("server", take_errors=_just([])),
}


class GatewayTest(SuiteTest):
    def open(self):
        server = FakeBackend(Settings()).open()
        self.addCleanup(server.close, keep_folder=False)
        return server

    def test_the_fake_conforms_and_is_left_as_it_was(self):
        server = self.open()
        self.assertEqual(conformance.check_gateway(server), [])
        self.assertEqual((server.worlds.names(), server.server.plugins(), server.server.bots), (["world"], [], {}))

    def test_a_capability_that_works_must_be_declared(self):
        server = self.open()
        violations = conformance.check_gateway(Except(server, capabilities=server.capabilities - {Capability.MENUS}))
        self.assertEqual([violation.clause for violation in violations], ["undeclared-capability"])

    def test_each_clause_fires(self):
        def check(members):
            server = self.open()
            return conformance.check_gateway(Except(server, **members(server)))

        self.assert_each_fires(gateway.CLAUSES.clauses, BROKEN_GATEWAYS, check)
