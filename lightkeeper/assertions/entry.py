"""`assert_that`: from a subject to its assertions."""

# The overloads overlap only in None, for which the call never returns.
# mypy: disable-error-code="overload-overlap"

from collections.abc import Callable
from typing import Any, Protocol, overload

from ..handles.context import servers_in_use
from ..handles.errors import ServerErrors
from ..handles.events import EventCapture
from ..handles.player import Menu, Player
from ..handles.player_view import VisibleEntityQuery
from ..handles.server import Server
from ..handles.steps import Handle
from ..handles.world import BlockRef, EntityQuery, World
from ..values.arguments import shown
from ..values.blocks import BlockStateSnapshot
from ..values.chat import ChatComponentSnapshot
from ..values.entities import EntitySnapshot
from ..values.errors import InvalidArgumentError
from ..values.events import CapturedEventSnapshot, Dropped, EnumValue, Reference
from ..values.geometry import Rotation, Transform, Vec3
from ..values.items import ClientOnlyMenu, InventorySnapshot, ItemSnapshot, MenuSnapshot
from ..values.players import InteractionResult, PlayerSnapshot
from ..values.screen import SignText
from ..values.server import CommandResult, ServerPluginSnapshot
from ..values.suspicion import warn
from ..values.views import Dialog, ServerStatus, TabList, VisibleEntity
from ..values.worlds import WorldSnapshot
from .base import Assert, quoted
from .chat import ComponentAssert
from .entities import EntityAssert, EntityQueryAssert
from .events import CaptureAssert, EventAssert, ValueAssert, event_name
from .geometry import RotationAssert, TransformAssert, VectorAssert
from .items import InventoryAssert, ItemAssert, MenuAssert
from .player import PlayerAssert, PlayerStateAssert, live_menu
from .results import CommandResultAssert, InteractionAssert
from .server import ErrorsAssert, FrameworkAssert, PluginAssert, ServerAssert
from .view import DialogAssert, SignAssert, StatusAssert, TabListAssert
from .world import BlockAssert, WorldAssert, WorldStateAssert, live_block

__unittest = __tracebackhide__ = True


class _HasServer(Protocol):
    @property
    def server(self) -> Server: ...


def _value(value: Any) -> ValueAssert:
    return ValueAssert("the value", lambda: value)


_SUBJECTS: dict[type, Callable[[Any], Assert[Any]]] = {
    Player: PlayerAssert,
    PlayerSnapshot: lambda state: PlayerStateAssert(state.name, lambda: state),
    Menu: live_menu,
    MenuSnapshot: lambda menu: MenuAssert("the menu", lambda: menu),
    InventorySnapshot: lambda inventory: InventoryAssert("the inventory", lambda: inventory),
    ItemSnapshot: lambda item: ItemAssert(f"item in slot {item.slot}", lambda: item),
    ChatComponentSnapshot: lambda component: ComponentAssert(f"message {quoted(str(component))}", lambda: component),
    World: WorldAssert,
    WorldSnapshot: lambda state: WorldStateAssert(f"world {state.name}", lambda: state),
    BlockRef: live_block,
    BlockStateSnapshot: lambda block: BlockAssert("the block", lambda: block),
    EntityQuery: EntityQueryAssert,
    EntitySnapshot: lambda entity: EntityAssert(str(entity), lambda: entity),
    VisibleEntityQuery: EntityQueryAssert,
    VisibleEntity: lambda entity: EntityAssert(str(entity), lambda: entity),
    ClientOnlyMenu: lambda menu: MenuAssert("the menu", lambda: menu),
    TabList: lambda listed: TabListAssert("the tab list", lambda: listed),
    SignText: lambda sign: SignAssert("the sign", lambda: sign),
    Dialog: lambda dialog: DialogAssert("the dialog", lambda: dialog),
    ServerStatus: lambda status: StatusAssert("the status", lambda: status),
    Vec3: lambda vector: VectorAssert("the vector", lambda: vector),
    Rotation: lambda rotation: RotationAssert("the rotation", lambda: rotation),
    Transform: lambda transform: TransformAssert("the transform", lambda: transform),
    EventCapture: lambda capture: CaptureAssert(f"capture of {capture.event_class_name}", capture.captured_events),
    CapturedEventSnapshot: lambda event: EventAssert(event_name(event), lambda: event.values),
    EnumValue: _value,
    Reference: _value,
    Dropped: _value,
    InteractionResult: lambda result: InteractionAssert("the interaction", lambda: result),
    CommandResult: lambda result: CommandResultAssert("the command", lambda: result),
    Server: lambda server: ServerAssert("the server", lambda: server),
    ServerErrors: ErrorsAssert,
    ServerPluginSnapshot: lambda plugin: PluginAssert(plugin.name, lambda: [plugin]),
}
_MAY_BE_NONE = {Dialog, Menu, ItemSnapshot, ServerPluginSnapshot, Transform}
"""For these, `assert_that` alone is a check: that the look-up which gave the subject found one."""


@overload
def assert_that(subject: Player) -> PlayerAssert: ...
@overload
def assert_that(subject: Menu | MenuSnapshot | None) -> MenuAssert: ...
@overload
def assert_that(subject: PlayerSnapshot) -> PlayerStateAssert: ...
@overload
def assert_that(subject: InventorySnapshot) -> InventoryAssert: ...
@overload
def assert_that(subject: ItemSnapshot | None) -> ItemAssert: ...
@overload
def assert_that(subject: ChatComponentSnapshot) -> ComponentAssert: ...
@overload
def assert_that(subject: World) -> WorldAssert: ...
@overload
def assert_that(subject: WorldSnapshot) -> WorldStateAssert: ...
@overload
def assert_that(subject: BlockRef | BlockStateSnapshot) -> BlockAssert: ...
@overload
def assert_that(subject: EntityQuery) -> EntityQueryAssert: ...
@overload
def assert_that(subject: EntitySnapshot) -> EntityAssert: ...
@overload
def assert_that(subject: TabList) -> TabListAssert: ...
@overload
def assert_that(subject: SignText) -> SignAssert: ...
@overload
def assert_that(subject: Dialog | None) -> DialogAssert: ...
@overload
def assert_that(subject: ServerStatus) -> StatusAssert: ...
@overload
def assert_that(subject: Vec3) -> VectorAssert: ...
@overload
def assert_that(subject: Rotation) -> RotationAssert: ...
@overload
def assert_that(subject: Transform | None) -> TransformAssert: ...
@overload
def assert_that(subject: EventCapture) -> CaptureAssert: ...
@overload
def assert_that(subject: CapturedEventSnapshot) -> EventAssert: ...
@overload
def assert_that(subject: InteractionResult | None) -> InteractionAssert: ...
@overload
def assert_that(subject: CommandResult) -> CommandResultAssert: ...
@overload
def assert_that(subject: Server) -> ServerAssert: ...
@overload
def assert_that(subject: ServerErrors) -> ErrorsAssert: ...
@overload
def assert_that(subject: ServerPluginSnapshot | None) -> PluginAssert: ...
@overload
def assert_that(subject: _HasServer) -> FrameworkAssert: ...
@overload
def assert_that(subject: EnumValue | Reference | Dropped) -> ValueAssert: ...
def assert_that(subject: object) -> Assert[Any]:
    """Start a chain of checks on a handle, which each check reads again, or on a snapshot.

    Each check runs at once, changes nothing, and raises AssertionError if it does not hold. None, as from
    `player.menu()` with no menu open, fails at once.

        assert_that(alex).has_item_in_inventory("diamond", 3).no.is_op()
    """
    if isinstance(subject, Handle) and any(server.is_together for server in servers_in_use()):
        warn("the actions inside together() are sent when it ends, so this check cannot see them. Put it after that.")
    if (make := _SUBJECTS.get(type(subject))) is not None:
        return make(subject) if type(subject) in _MAY_BE_NONE else make(subject)._needing_a_check()
    if subject is None:
        raise AssertionError(
            "expected something to assert on\n  actual: None, as from a closed menu, an empty slot, a missing plugin "
            "or an action inside together()"
        )
    if isinstance(server := getattr(subject, "server", None), Server):
        return FrameworkAssert("the server", lambda: server)._needing_a_check()
    raise InvalidArgumentError(
        f"assert_that() takes a LightKeeper handle or snapshot, not {shown(subject)}. "
        "For plain values, use unittest's own assertions or `assert`."
    )
