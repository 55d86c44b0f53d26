"""What each of the agent's calls means to the plugins."""

from uuid import UUID

from ...plugin.events import BlockBroken, BlockPlaced, MenuClicked, PlayerChatted, PlayerJoined, PlayerQuit
from ...plugin.host import Profile
from ...plugin.menus import ClickType
from ...plugin.runtime import Runtime
from ...values.blocks import BlockStateSnapshot
from ...values.geometry import BlockPos
from ..link import Json

_EVENTS = {
    "join": PlayerJoined,
    "quit": PlayerQuit,
    "chat": PlayerChatted,
    "break": BlockBroken,
    "place": BlockPlaced,
    "click": MenuClicked,
}


def listening(runtime: Runtime) -> list[str]:
    """The kinds of event that are worth a call."""
    return [kind for kind, event_type in _EVENTS.items() if runtime.bus.has_listeners(event_type)]


def answer(runtime: Runtime, call: Json) -> Json:
    """Run the plugin code that `call` is for. The result is the completions, or whether a deed may go ahead."""
    player = call["player"] and Profile(call["player"]["name"], UUID(call["player"]["uuid"]))
    match call["kind"]:
        case "wake":
            runtime.scheduler.run_due()
        case "command":
            runtime.commands.dispatch(runtime.sender(player), call["line"])
        case "complete":
            return runtime.commands.complete(runtime.sender(player), call["line"])
        case "join":
            runtime.fire(PlayerJoined(runtime.player(player)))
        case "quit":
            runtime.player_quit(player)
        case "close":
            runtime.menu_closed(player)
        case "chat":
            return runtime.fire(PlayerChatted(runtime.player(player), call["message"]))
        case "click":
            return runtime.menu_clicked(player, call["slot"], ClickType(call["click"]))
        case deed:
            where = call["world"], BlockPos(*call["pos"]), BlockStateSnapshot(call["block"])
            return runtime.fire(_EVENTS[deed](runtime.player(player), *where))
    return None
