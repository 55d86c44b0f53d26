"""What the plugins on one host share: the event bus, scheduler, commands, placeholders and open menus."""

from dataclasses import replace
from typing import NamedTuple
from uuid import UUID

from lightkeeper.plugin.bus import EventBus, HandlerFailure
from lightkeeper.plugin.callbacks import Lifetime
from lightkeeper.plugin.events import Cancellable, Event, MenuClicked, MenuClosed, MenuOpened
from lightkeeper.plugin.guard import Guard
from lightkeeper.plugin.host import Host, Profile
from lightkeeper.plugin.menus import ClickType, Menu
from lightkeeper.plugin.port import Feature, Player, Sender
from lightkeeper.plugin.registries import CommandRegistry, Placeholders
from lightkeeper.plugin.scheduler import Scheduler
from lightkeeper.plugin.senders import HostedConsole, HostedPlayer


class _OpenMenu(NamedTuple):
    viewer: Profile
    menu: Menu
    owner: Lifetime


class PluginServices:
    """`Adapter` passes the host's events in here, and each plugin's `HostedPlatform` registers here.

    A plugin's exception never leaves these methods: it goes to `Host.report_failure`.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.guard = Guard(host)
        self.bus = EventBus(self._handler_failed, guard=self.guard.check_thread)
        self.scheduler = Scheduler(host, self.guard)
        self.commands = CommandRegistry(host, self.guard)
        self.placeholders = Placeholders()
        self.console = HostedConsole(host, self.guard)
        self.plugins: dict[str, object] = {}
        self._open_menus: dict[UUID, _OpenMenu] = {}

    def player(self, profile: Profile) -> Player:
        """Return a new `Player` for this profile."""
        return HostedPlayer(self.host, self.guard, profile)

    def sender(self, profile: Profile | None) -> Sender:
        """Return a new `Player`, or the console for None."""
        return self.console if profile is None else self.player(profile)

    def fire(self, event: Event) -> bool:
        """Post an event of the host, and return False if a handler cancelled it."""
        self.bus.post(event)
        if not (isinstance(event, Cancellable) and event.cancelled):
            return True
        self.guard.attempt(
            f"cancelling {type(event).__name__}", self.guard.check_feature, "event.cancel", Feature.CANCELLING
        )
        return False

    def menu_clicked(self, profile: Profile, slot: int, click: ClickType) -> bool:
        """Fire `MenuClicked`, and return whether the click may move items."""
        view = self._open_menus.get(profile.unique_id)
        return view is None or self.fire(MenuClicked(self.player(profile), replace(view.menu), slot, click))

    def menu_closed(self, profile: Profile) -> None:
        """Forget the player's menu, if there was one, and fire `MenuClosed`."""
        self._announce_closed(self._open_menus.pop(profile.unique_id, None))

    def open_menu(self, owner: Lifetime, profile: Profile, menu: Menu) -> None:
        """See `Platform.open_menu`."""
        if self.fire(MenuOpened(self.player(profile), replace(menu))):
            self.host.open_menu(profile, menu)
            replaced = self._open_menus.get(profile.unique_id)
            self._open_menus[profile.unique_id] = _OpenMenu(profile, menu, owner)
            self._announce_closed(replaced)

    def close_menu(self, profile: Profile) -> None:
        """See `Platform.close_menu`."""
        if profile.unique_id in self._open_menus:
            self.host.close_menu(profile)
            self.menu_closed(profile)

    def close_menus_of(self, owner: Lifetime) -> None:
        """Close what a plugin opened, since nothing will guard those items once it is gone."""
        for view in list(self._open_menus.values()):
            if view.owner is owner:
                self.close_menu(view.viewer)

    def _announce_closed(self, view: _OpenMenu | None) -> None:
        if view is not None:
            self.fire(MenuClosed(self.player(view.viewer), replace(view.menu)))

    def _handler_failed(self, failure: HandlerFailure) -> None:
        event = "listener watch" if failure.event is None else f"{type(failure.event).__name__} handler"
        self.guard.report(f"the {event} {failure.source}", failure.error)
