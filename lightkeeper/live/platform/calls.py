"""What each of the agent's calls means to the plugins."""

from uuid import UUID

from ...plugin.adapter import Adapter
from ...plugin.bus import EventBus
from ...plugin.events import BlockBroken, BlockPlaced, MenuClicked, PlayerChatted, PlayerJoined, PlayerQuit
from ...plugin.host import Profile
from ...plugin.menus import ClickType
from ...values.blocks import BlockStateSnapshot
from ...values.geometry import BlockPos
from ..protocol.platform import Call, CallResult, PlayerId

_EVENTS = {
    "join": PlayerJoined,
    "quit": PlayerQuit,
    "chat": PlayerChatted,
    "break": BlockBroken,
    "place": BlockPlaced,
    "click": MenuClicked,
}


def listening(bus: EventBus) -> list[str]:
    """Return the kinds of event that have a handler. The agent makes no call for the others."""
    return [kind for kind, event_type in _EVENTS.items() if bus.has_listeners(event_type)]


def profile(player: PlayerId) -> Profile:
    return Profile(player["name"], UUID(player["uuid"]))


def answer(host: Adapter, call: Call) -> CallResult:
    """Run the plugin code that `call` is for. Return the completions, or whether the player's action may go ahead."""
    player = profile(call["player"]) if call["player"] else None
    match call["kind"]:
        case "wake":
            host.run_due()
        case "command":
            host.dispatch(player, call["line"])
        case "complete":
            return host.complete(player, call["line"])
        case _:
            assert player is not None
            return _answer_player_event(host, player, call)
    return None


def _answer_player_event(host: Adapter, player: Profile, call: Call) -> bool | None:
    match call["kind"]:
        case "join":
            host.player_joined(player)
        case "quit":
            host.player_quit(player)
        case "close":
            host.menu_closed(player)
        case "chat":
            return host.player_chatted(player, call["message"])
        case "click":
            return host.menu_clicked(player, call["slot"], ClickType(call["click"]))
        case block_event:
            where = call["world"], BlockPos(*call["pos"]), BlockStateSnapshot(call["block"])
            return host.fire(_EVENTS[block_event](host.wrap(player), *where))
    return None
