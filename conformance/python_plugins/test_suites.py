"""The conformance suites, on the backend of this run and on its adapter."""

from lightkeeper_doubles.conformance import GatewayDriver, check_gateway, summarize

from .case import PluginCase


class SuitesTest(PluginCase):
    def platform(self):
        platforms = []
        self.load(platforms.append)
        return platforms[0]

    def test_the_platform_keeps_every_clause(self):
        # A summary also names the clauses that were not checked.
        self.assertEqual(summarize(self.platform(), GatewayDriver(self.gateway)), "no violations")

    def test_the_platform_conforms_when_a_plugin_checks_it_while_loading(self):
        found = []
        self.load(lambda platform: found.append(summarize(platform)))
        self.assertRegex(found[0], "^no violations\n")

    def test_the_gateway_keeps_every_clause(self):
        self.assertEqual(check_gateway(self.gateway), [])
