"""A test case whose tests each write the plugin that they need."""

from lightkeeper import LightkeeperTestCase


class PluginCase(LightkeeperTestCase):
    @property
    def gateway(self):
        return self.server._gateway

    def load(self, plugin):
        """Load a plugin for the rest of the test, and return the function that unloads it sooner."""
        unload = self.gateway.load_plugin(plugin)
        self.addCleanup(unload)
        return unload

    def command(self, name, run, **options):
        """Load a plugin with one command, whose function gets the platform too."""

        def plugin(platform):
            platform.register_command(name, lambda sender, words: run(platform, sender, words), **options)

        return self.load(plugin)

    def listen(self, event_type):
        """Load a plugin that collects events, and return its list."""
        heard = []
        self.load(lambda platform: platform.on(event_type, heard.append))
        return heard

    def take_failure(self):
        """The one logged error that would fail this test, which it then no longer does."""
        (failure,) = [entry for entry in self.server.errors.captured() if entry.fails_test and entry.phase == "test"]
        self.server.errors.clear()
        return failure
