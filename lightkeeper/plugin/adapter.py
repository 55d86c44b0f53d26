"""The base class of every host of Python plugins: the live backend, the fakes, MCDReforged and a user's own."""

from abc import abstractmethod
from collections.abc import Callable
from inspect import isfunction

from lightkeeper.plugin.callbacks import Lifetime, call, check_callable, plugin_name
from lightkeeper.plugin.events import Event, PlayerChatted, PlayerJoined, PlayerQuit
from lightkeeper.plugin.host import Host, Profile
from lightkeeper.plugin.hosted import HostedPlatform
from lightkeeper.plugin.menus import ClickType
from lightkeeper.plugin.players import Player
from lightkeeper.plugin.port import Feature, Plugin
from lightkeeper.plugin.services import PluginServices
from lightkeeper.values.errors import InvalidArgumentError
from lightkeeper.values.source import SourceLine
from lightkeeper.values.suspicion import warn


class Adapter(Host):
    """Runs Python plugins on one kind of server. Implement the abstract methods, and report what happens there.

    Call `load`, `player_joined`, `dispatch` and the other reporting methods on your main thread. Only `load` raises
    for a plugin's fault: every other fault goes to `log`. Wherever a `Profile | None` is expected, None is the console.
    """

    # Users' subclasses share this namespace, so the attributes here have long or mangled names.
    _server_routes_plugin_commands = False
    """True if `run_host_command` takes Python plugins' commands too, and the server passes them to `dispatch`."""

    def __init__(self, name: str, *features: Feature) -> None:
        """`name` is the kind of host. Override the methods of each feature that you declare."""
        for feature in features:
            if not isinstance(feature, Feature):
                raise InvalidArgumentError(f"a feature must be one such as Feature.ACTION_BARS, not {feature!r}")
        self.name = name
        self.__features = frozenset(features)
        self._plugin_services = PluginServices(self)

    @abstractmethod
    def run_host_command(self, sender: Profile | None, line: str) -> None:
        """Run one of the server's own commands. It has no slash. Only `Feature.PLAYER_COMMANDS` passes a player."""

    def supports(self, feature: Feature) -> bool:
        """Return whether `feature` was declared to the constructor."""
        return feature in self.__features

    def run_command(self, sender: Profile | None, line: str) -> None:
        """On the next tick, run a line as a Python plugin's command, or else pass it to `run_host_command`."""

        def run() -> None:
            if sender is not None and not self.is_online(sender):
                return
            if self._server_routes_plugin_commands or not self.dispatch(sender, line):
                self.run_host_command(sender, line)

        # Not at once: the caller may be an event handler, where Bukkit forbids much of what commands do.
        self._plugin_services.scheduler.schedule(Lifetime(), run, 0, None)

    def query_command(self, line: str) -> list[str]:
        """Run a line now as a Python plugin's command, or else through `query_host_command`, and return the reply."""
        console = self._plugin_services.console
        reply = console._reply = []
        try:
            return reply if self.dispatch(None, line) else self.query_host_command(line)
        finally:
            console._reply = None

    def load(self, plugin: Plugin) -> Callable[[], None]:
        """Call `plugin` with a `Platform` of its own, and return the function that unloads it.

        If the plugin raises, whatever it has registered is removed, and the exception reaches the caller.
        """
        check_callable(plugin, "a Python plugin")
        services = self._plugin_services
        name = plugin_name(plugin, services.plugins)
        services.plugins[name] = plugin
        platform = HostedPlatform(services, name)
        try:
            _warn_if_a_function(call(plugin, platform), name)
        except BaseException:
            platform._unload()
            raise
        return platform._unload

    def player_joined(self, player: Profile) -> None:
        """Fire `PlayerJoined`. The player must be among `online_players()` already."""
        self.fire(PlayerJoined(self.wrap(player)))

    def player_quit(self, player: Profile) -> None:
        """Fire `MenuClosed` if a menu was open, and then `PlayerQuit`. The player must no longer count as online."""
        self._plugin_services.menu_closed(player)
        self._plugin_services.fire(PlayerQuit(self._plugin_services.player(player)))

    def player_chatted(self, player: Profile, message: str) -> bool:
        """Fire `PlayerChatted`, and return whether the message may be sent to the other players."""
        return self.fire(PlayerChatted(self.wrap(player), message))

    def menu_clicked(self, player: Profile, slot: int, click: ClickType) -> bool:
        """Fire `MenuClicked` if the player has a plugin's menu open, and return whether the click may move items."""
        return self._plugin_services.menu_clicked(player, slot, click)

    def menu_closed(self, player: Profile) -> None:
        """Fire `MenuClosed`, because the player has closed a plugin's menu."""
        self._plugin_services.menu_closed(player)

    def fire(self, event: Event) -> bool:
        """Post any other event, such as `BlockBroken`, and return False if a handler cancelled it."""
        return self._plugin_services.fire(event)

    def wrap(self, player: Profile) -> Player:
        """Return the `Player` that plugin code sees for this profile, to put in an event."""
        return self._plugin_services.player(player)

    def dispatch(self, sender: Profile | None, line: str) -> bool:
        """Run a command line that has no prefix, and return whether it named a Python plugin's command."""
        return self._plugin_services.commands.dispatch(self._plugin_services.sender(sender), line)

    def complete(self, sender: Profile | None, line: str) -> list[str]:
        """For `Feature.COMPLETION`: return the suggestions for the last argument of a line that has no prefix."""
        return self._plugin_services.commands.complete(self._plugin_services.sender(sender), line)

    def run_due(self) -> None:
        """Run the scheduled tasks whose tick has come."""
        self._plugin_services.scheduler.run_due()

    def next_due(self) -> int | None:
        """Return the tick of the earliest scheduled task, or None if there is none. Any thread may call this."""
        return self._plugin_services.scheduler.next_due()


def _warn_if_a_function(result: object, plugin: str) -> None:
    """A factory that is listed in place of its plugin loads without an error, and registers nothing."""
    if isfunction(result):
        line = SourceLine(result.__code__.co_filename, result.__code__.co_firstlineno)
        advice = "If that is the plugin, list the factory's result. For a clean-up, use platform.on_unload()."
        warn(f"the plugin {plugin} returned the function {result.__name__}, which nothing calls. {advice}", line)
