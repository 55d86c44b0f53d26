"""What every adapter shares: the plugins that are loaded on one host, and the ways in which that host reaches them."""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from lightkeeper.plugin.bus import EventBus, HandlerFailure
from lightkeeper.plugin.callbacks import Lifetime
from lightkeeper.plugin.events import Cancellable, Event, MenuClicked, MenuClosed, MenuOpened, PlayerQuit
from lightkeeper.plugin.guard import Guard
from lightkeeper.plugin.host import Host, Profile
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.port import Feature, Player, Sender
from lightkeeper.plugin.registries import CommandRegistry, Placeholders
from lightkeeper.plugin.scheduler import Scheduler
from lightkeeper.plugin.senders import HostedConsole, HostedPlayer


class _View(NamedTuple):
    viewer: Profile
    menu: Menu
    owner: Lifetime


class Runtime:
    """An adapter makes one from its `Host`, and loads each plugin with `hosted.load`.

    After that, and always on its main thread, it calls:

    - `fire` for a join, a chat line or a block, with `player(profile)` as the event's player;
    - `player_quit`, `menu_clicked` and `menu_closed`;
    - `commands.dispatch` and `commands.complete`, with `sender(profile)`;
    - `scheduler.run_due`.

    None of these raises for a plugin's fault: that goes to `Host.report_failure`.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.guard = Guard(host)
        self.bus = EventBus(self._handler_failed, guard=self.guard.write)
        self.scheduler = Scheduler(host, self.guard)
        self.commands = CommandRegistry(host, self.guard)
        self.placeholders = Placeholders()
        self.console = HostedConsole(host, self.guard)
        self.plugins: dict[str, object] = {}
        self._views: dict[UUID, _View] = {}

    def player(self, profile: Profile) -> Player:
        """A new wrapper."""
        return HostedPlayer(self.host, self.guard, profile)

    def sender(self, profile: Profile | None) -> Sender:
        """A new wrapper for a player, or the console."""
        return self.console if profile is None else self.player(profile)

    def fire(self, event: Event) -> bool:
        """Post an event of the host, and say whether the deed may go ahead."""
        self.bus.post(event)
        if not (isinstance(event, Cancellable) and event.cancelled):
            return True
        self.guard.attempt(f"cancelling {type(event).__name__}", self.guard.need, "event.cancel", Feature.CANCELLING)
        return False

    def player_quit(self, profile: Profile) -> None:
        """The player has left."""
        self.menu_closed(profile)
        self.fire(PlayerQuit(self.player(profile)))

    def menu_clicked(self, profile: Profile, slot: int, click: ClickType) -> bool:
        """The player touched a slot. Says whether items may move."""
        view = self._views.get(profile.unique_id)
        return view is None or self.fire(MenuClicked(self.player(profile), replace(view.menu), slot, click))

    def menu_closed(self, profile: Profile) -> None:
        """The player's menu is gone, if there was one."""
        self._announce_closed(self._views.pop(profile.unique_id, None))

    def open_menu(self, owner: Lifetime, profile: Profile, menu: Menu) -> None:
        """See `Platform.open_menu`."""
        if self.fire(MenuOpened(self.player(profile), replace(menu))):
            self.host.open_menu(profile, menu)
            replaced = self._views.get(profile.unique_id)
            self._views[profile.unique_id] = _View(profile, menu, owner)
            self._announce_closed(replaced)

    def close_menu(self, profile: Profile) -> None:
        """See `Platform.close_menu`."""
        if profile.unique_id in self._views:
            self.host.close_menu(profile)
            self.menu_closed(profile)

    def close_menus_of(self, owner: Lifetime) -> None:
        """Close what a plugin opened, since nothing will guard those items once it is gone."""
        for view in list(self._views.values()):
            if view.owner is owner:
                self.close_menu(view.viewer)

    def _announce_closed(self, view: _View | None) -> None:
        if view is not None:
            self.fire(MenuClosed(self.player(view.viewer), replace(view.menu)))

    def _handler_failed(self, failure: HandlerFailure) -> None:
        event = "listener watch" if failure.event is None else f"{type(failure.event).__name__} handler"
        self.guard.report(f"the {event} {failure.source}", failure.error)
