"""Entities, the tab list, blocks, commands and dialogs. Every case starts with a spawned bot."""

import json
from uuid import UUID

from lightkeeper.values.entities import EntityFilter
from lightkeeper.values.errors import LightkeeperError
from lightkeeper.values.geometry import BlockPos, Vec3
from lightkeeper.values.screen import SignText
from lightkeeper.values.views import Dialog, DialogInput, TabEntry, Team
from lightkeeper.wire.view.commands import suggest
from tests.wire.cases_joining import ALEX, PACK, WORLD, spawn
from tests.wire.cases_seeing import team
from tests.wire.peers import buffer, tag

SAM = "11111111-2222-3333-4444-555555555555"
STILL = {"x": 0, "y": 0, "z": 0}
ANGLES = {"yaw": 1, "pitch": 2, "headPitch": 3}
ALL = EntityFilter("")
LEGACY_TYPES = {"byte": 0, "float": 2, "string": 3, "item_stack": 5, "boolean": 6, "rotations": 7}


def seen(server, **selection):
    return server.client.entities(EntityFilter("", **selection))


def add_player(server, uuid, name, **more):
    profile = {"name": name, "properties": [{"name": "textures", "value": "skin", "signature": "signed"}]}
    if server.legacy:
        server.send("player_info", action="add_player", data=[{"uuid": uuid, **profile, "gamemode": 0, "ping": 5}])
        return
    key = {"expireTime": [0, 1], "keyBytes": buffer(b"key"), "keySignature": buffer(b"signature")}
    entry = {"uuid": uuid, "player": profile, "gamemode": 0, "listed": 1, "latency": 5, "listPriority": 0} | more
    entry |= {"chatSession": {"uuid": PACK, "publicKey": key}, "showHat": True}
    actions = "add_player initialize_chat update_game_mode update_listed update_latency update_display_name"
    server.send(
        "player_info", action=dict.fromkeys([*actions.split(), "update_hat", "update_list_order"], True), data=[entry]
    )


def update_player(server, action, uuid, **fields):
    server.send("player_info", action=action if server.legacy else {action: True}, data=[{"uuid": uuid, **fields}])


def remove_player(server, uuid):
    if server.legacy:
        update_player(server, "remove_player", uuid)
    else:
        server.send("player_remove", players=[uuid])


def spawn_entity(server, id, name, uuid=PACK, x=1.5, y=64, z=-2.5):
    place = {"entityId": id, "x": x, "y": y, "z": z, "velocity": STILL, **ANGLES}
    if not server.legacy:
        server.send(
            "spawn_entity", objectUUID=uuid, type=server.lookup("entitiesByName", name)["id"], objectData=0, **place
        )
    elif name == "player":
        server.send("named_entity_spawn", playerUUID=uuid, metadata=[], **place)
    elif name == "pig":
        server.send(
            "spawn_entity_living", entityUUID=uuid, type=90, metadata=[{"key": 7, "type": 2, "value": 1}], **place
        )
    else:
        server.send("spawn_entity", objectUUID=uuid, type={"armor_stand": 78, "item": 2}[name], objectData=0, **place)


def set_metadata(server, id, *entries):
    listed = [
        {"key": key, "type": LEGACY_TYPES[kind] if server.legacy else kind, "value": value}
        for key, kind, value in entries
    ]
    server.send("entity_metadata", entityId=id, metadata=listed)


def named(server, name):
    return (2, "string", name) if server.legacy else (2, "optional_component", tag(name))


def case_tab_list(server):
    add_player(server, SAM, "sam")
    add_player(server, ALEX, "Alex")
    server.send("playerlist_header", header=server.text({"text": "§6Top"}), footer=server.text("Bottom"))
    tab = server.client.tab_list()
    server.equal((tab.header, tab.footer, tab.names), ("Top", "Bottom", ["Alex", "sam"]))
    update_player(server, "update_display_name", SAM, displayName=server.text("[VIP] Sam"))
    update_player(server, "update_latency", SAM, ping=300, latency=300)
    update_player(server, "update_game_mode", ALEX, gamemode=3)
    update_player(server, "update_latency", PACK, ping=1, latency=1)
    team(server, 0, ["Alex"], "§c[Red] ", "!")
    sam, alex = (
        TabEntry("sam", "[VIP] Sam", UUID(SAM), latency=300),
        TabEntry("Alex", "[Red] Alex!", UUID(ALEX), "spectator", 5),
    )
    server.equal(server.client.tab_list().entries, (sam, alex))
    server.equal(
        server.client.screen.team_snapshots(), [Team("t", "Team", "[Red] ", "!", "red", "never", False, ("Alex",))]
    )
    remove_player(server, SAM)
    server.equal(server.client.tab_list().entries, (alex,))


def modern_unlisted_and_ordered_players(server):
    add_player(server, ALEX, "Alex")
    add_player(server, SAM, "Sam", listPriority=2)
    add_player(server, PACK, "Guard", listed=0)
    server.equal(server.client.tab_list().names, ["Sam", "Alex"])


def case_a_player_needs_an_entry_only_to_spawn(server):
    spawn_entity(server, 400, "player", SAM)
    server.equal(seen(server), [])
    add_player(server, SAM, "Sam")
    spawn_entity(server, 400, "player", SAM)
    remove_player(server, SAM)
    server.equal([(each.uuid, each.name_tag) for each in seen(server, name="Sam")], [(UUID(SAM), "Sam")])
    team(server, 0, ["Sam"])
    server.equal(seen(server)[0].name_tag, None)
    server.send("entity_destroy", entityIds=[9, 400])
    server.equal(seen(server), [])


def case_movement(server):
    def positions():
        return [each.position for each in seen(server)]

    spawn_entity(server, 400, "pig")
    server.send("rel_entity_move", entityId=400, dX=4096, dY=-2048, dZ=0, onGround=True)
    server.send("entity_move_look", entityId=400, dX=0, dY=0, dZ=1024, onGround=True, **ANGLES)
    server.equal(positions(), [Vec3(2.5, 63.5, -2.25)])
    to = {"entityId": 400, "dx": 9, "dy": 9, "dz": 9, "onGround": False, **ANGLES}
    server.send("entity_teleport", x=10, y=1, z=20, flags={"y": True}, **to)
    server.equal(positions(), [Vec3(10, 1 if server.legacy else 64.5, 20)])
    server.send("entity_teleport" if server.legacy else "sync_entity_position", x=0.2, y=5, z=0.5, **to)
    for x, count in [(-1, 1), (0, 1), (1, 0)]:
        server.equal(len(seen(server, type_key="minecraft:pig", bounds=(BlockPos(x, 5, 0),) * 2)), count)
    spawn_entity(server, 401, "armor_stand")
    server.send("set_passengers", entityId=400, passengers=[401])
    server.equal(positions(), [Vec3(0.2, 5, 0.5), Vec3(0.2, 5.9, 0.5)])
    server.send("set_passengers", entityId=300, passengers=[401])
    server.equal(positions()[1], Vec3(0.5, 65.8, -2.5))


def case_own_velocity(server):
    for id, speed in [(300, 1), (300, -5), (400, 2)]:
        unit = 1 if server.number >= 773 else 800
        server.send("entity_velocity", entityId=id, velocity={"x": 0, "y": speed * unit, "z": 2 * unit})
    expected = (0, -5, 2) if server.number >= 773 else (0, -0.5, 0.2)
    server.equal(server.client.view.entities.own_velocity.distance_to(expected) < 0.001, True)
    server.client.view.clear_history()
    server.equal(server.client.view.entities.own_velocity, None)


def case_armour_stand_hologram(server):
    spawn_entity(server, 400, "armor_stand")
    pose = (16, "rotations", {"pitch": 1, "yaw": 2, "roll": 3})
    set_metadata(server, 400, pose, (0, "byte", 0x20), named(server, "§aWelcome"))
    server.equal([(each.custom_name, each.hologram_text) for each in seen(server)], [("Welcome", None)])
    set_metadata(server, 400, (3, "boolean", True))
    server.equal([(each.is_invisible, each.hologram_text) for each in seen(server)], [(True, "Welcome")])


def modern_displays(server):
    spawn_entity(server, 400, "text_display")
    set_metadata(server, 400, (12, "vector3", {"x": 2, "y": 3, "z": 4}), (23, "component", tag({"text": "Top"})))
    spawn_entity(server, 401, "block_display")
    set_metadata(server, 401, (23, "block_state", server.lookup("blocksByName", "oak_log")["defaultState"]))
    text, block = seen(server)
    server.equal((text.hologram_text, text.transform.scale), ("Top", Vec3(2, 3, 4)))
    server.equal(str(block.display_block), "minecraft:oak_log[axis=y]")


def modern_values_of_no_use_are_stepped_over(server):
    spawn_entity(server, 400, "pig")
    particles = [{"type": "entity_effect", "data": -1}, {"type": "infested"}, {"type": "block", "data": 300}]
    stone = {
        "itemCount": 1,
        "itemId": 1,
        "addedComponentCount": 0,
        "removedComponentCount": 0,
        "components": [],
        "removeComponents": [],
    }
    useless = [
        ("particles", particles), ("long", 300), ("optional_uuid", PACK), ("optional_block_pos", STILL), ("pose", 3),
        ("villager_data", {"villagerType": 1, "villagerProfession": 2, "level": 3}), ("item_stack", stone),
        ("painting_variant", {"variantId": 4}), ("string", "x"),
    ]  # fmt: skip
    set_metadata(server, 400, *((30 + n, *each) for n, each in enumerate(useless)), (0, "byte", 0x40), (9, "float", 7))
    server.equal([(each.is_glowing, each.health) for each in seen(server)], [(True, 7)])


def modern_what_follows_an_item_with_components_is_found_or_raises(server):
    sword = {"itemCount": 1, "itemId": 9, "addedComponentCount": 1, "removedComponentCount": 0, "removeComponents": []}
    sword["components"] = [{"type": "custom_name", "data": tag("Sting")}]
    spawn_entity(server, 400, "item")
    set_metadata(server, 400, (8, "item_stack", sword), (0, "byte", 0x40), (3, "boolean", True), named(server, "Prize"))
    (item,) = seen(server, name="Prize")
    server.equal(item.hologram_text, "Prize")
    for attribute, reason in [("is_glowing", "after an item"), ("item", "do not decode items")]:
        with server.raises(LightkeeperError, reason):
            getattr(item, attribute)
    set_metadata(server, 400, (8, "item_stack", sword), (5, "boolean", True), (0, "byte", 0x40))
    server.equal(seen(server)[0].is_glowing, True)


def case_orbs_and_paintings(server):
    if server.number > 769:
        return
    server.send("spawn_entity_experience_orb", entityId=400, x=1, y=2, z=3, count=5)
    server.equal([(each.type_key.endswith("_orb"), each.position) for each in seen(server)], [(True, Vec3(1, 2, 3))])
    if server.legacy:
        server.send("spawn_entity_painting", entityId=401, entityUUID=PACK, title="Kebab", location=STILL, direction=0)
        server.equal(seen(server)[1].type_key, "minecraft:painting")


def send_chunk(server, blocks, entities=()):
    """The chunk at -2, 3, as prismarine-chunk writes it."""
    data = server.chunk([[x & 15, y, z & 15, state] for (x, y, z), state in blocks.items()])
    lights = ("skyLightMask", "blockLightMask", "emptySkyLightMask", "emptyBlockLightMask", "skyLight", "blockLight")
    heightmaps = (
        tag({"A": 1})
        if server.number < 770
        else [{"type": "motion_blocking" if server.number > 770 else 4, "data": [[0, 1]]}]
    )
    server.send(
        "map_chunk",
        x=-2,
        z=3,
        groundUp=True,
        heightmaps=heightmaps,
        blockEntities=list(entities),
        **data,
        **dict.fromkeys(lights, ()),
    )


def location(position):
    return dict(zip("xyz", position, strict=True))


def case_blocks(server):
    low = 0 if server.legacy else -64
    # One section with a palette of 5 bits, and one with too many states for a palette.
    blocks = {(-32 + n % 16, low + n // 16, 49): 16 * n for n in range(20)}
    blocks |= {(-32 + n % 16, 100, 48 + n // 16): 16 + n for n in range(256)} | {(-17, 111, 63): 999}
    send_chunk(server, blocks)
    server.equal({position: server.client.block_state(position) for position in blocks}, blocks)
    changes = {(-31, low + 1, 50): 48, (-18, low + 3, 62): 4000, (-32, 200, 48): 0}
    server.send("block_change", location=location((-31, low + 1, 50)), type=48)
    record = {"horizontalPos": 0xEE, "y": 3, "blockId": 4000} if server.legacy else 4000 << 12 | 0xEE3
    section = {"x": -2, "y": low >> 4, "z": 3}
    server.send("multi_block_change", chunkX=-2, chunkZ=3, chunkCoordinates=section, records=[record])
    server.equal({position: server.client.block_state(position) for position in changes}, changes)
    send_chunk(server, {})
    server.equal({server.client.block_state(position) for position in changes}, {0})
    with server.raises(LightkeeperError, "below the world"):
        server.client.block_state((-32, low - 1, 48))
    server.send("unload_chunk", chunkX=-2, chunkZ=3)
    server.equal(server.client.view.blocks.has_chunk(-2, 3), False)


def case_signs(server):
    def text(first):
        lines = [{"text": line} for line in (first, "", "§cc", "")]
        if server.legacy:
            return {**tag({f"Text{n + 1}": json.dumps(line) for n, line in enumerate(lines)}), "name": ""}
        return tag({"front_text": {"messages": list(map(json.dumps, lines)) if server.number < 770 else lines}})

    place = (-30, 70, 50)
    sign = 63 << 4 if server.legacy else server.lookup("blocksByName", "oak_sign")["defaultState"]
    entity = {"x": 2, "z": 2, "y": 70, "type": 7, "nbtData": text("Shop")}
    if server.legacy:
        entity = text("Shop")
        entity["value"] |= {axis: {"type": "int", "value": value} for axis, value in location(place).items()}
    send_chunk(server, {place: sign}, [entity])
    server.equal(server.client.sign(place), SignText(("Shop", "", "c", "")))
    server.send("tile_entity_data", location=location(place), action=7, nbtData=text("Sold"))
    server.equal(server.client.sign(place).front[0], "Sold")
    server.send("block_change", location=location(place), type=0)
    server.equal(server.client.sign(place), None)
    server.send("block_change", location=location(place), type=sign)
    server.equal(server.client.sign(place), SignText())


def case_only_another_world_empties_the_view(server):
    def respawn(dimension, name):
        server.send(
            "respawn",
            worldState=WORLD | {"name": name},
            copyMetadata=0,
            dimension=dimension,
            difficulty=0,
            gamemode=0,
            levelType="flat",
        )
        spawn(server)
        return len(seen(server)), server.client.view.blocks.has_chunk(-2, 3), server.client.tab_list().names

    add_player(server, SAM, "Sam")
    spawn_entity(server, 400, "pig")
    send_chunk(server, {})
    server.equal(respawn(0, WORLD["name"]), (1, True, ["Sam"]))
    server.equal(respawn(-1, "minecraft:arena"), (0, False, ["Sam"]))


def node(name, children=(), parser=None, properties=None, *, redirect=None, asks=False):
    flags = {
        "command_node_type": 2 if parser else 1 if name else 0, "has_command": int(not children),
        "has_redirect_node": int(redirect is not None), "has_custom_suggestions": int(asks),
    }  # fmt: skip
    data = {"name": name, "parser": parser, "properties": properties, "suggestionType": "minecraft:ask_server"}
    return {"flags": flags, "children": list(children), "redirectNode": redirect, "extraNodeData": data}


def modern_commands(server):
    server.equal(server.client.view.commands(), None)
    nodes = [
        node("warp", [1, 2, 3]), node("set"), node("name", [9], "brigadier:string", "QUOTABLE_PHRASE", asks=True),
        node("at", [4]), node("place", [5], "minecraft:vec3"),
        node("radius", [6], "brigadier:integer", {"flags": {"min_present": 1, "max_present": 1}, "min": 1, "max": 9}),
        node("public", [], "brigadier:bool"), node("w", redirect=0), node("", [0, 7, 10, 11, 12, 13]), node("delete"),
        node("who", [], "minecraft:entity", {"onlyAllowPlayers": 1, "onlyAllowEntities": 0}),
        node("when", [], "minecraft:time", {"min": 2}), node("what", [], "minecraft:resource", {"registry": "a:b"}),
        node("id", [], "minecraft:uuid"),
    ]  # fmt: skip
    server.send("declare_commands", nodes=nodes, rootIndex=8)
    root = server.client.view.commands()
    server.equal((root.words, root.find("w").words), (["w", "warp"], ["at", "set"]))
    radius = root.find("/warp at <place> <radius>")
    server.equal((radius.argument_type, radius.properties, radius.executable), ("integer", {"min": 1, "max": 9}, False))
    server.equal([(each.argument_type, each.properties) for each in root][2:], [
        ("entity", {"single": False, "players_only": True}), ("time", {"min": 2}),
        ("resource", {"registry": "a:b"}), ("uuid", {}),
    ])  # fmt: skip
    server.equal(root.find("warp <name>").asks_server, True)
    for line, words, in_argument in [
        ("WA", ["warp"], True), ("w ", ["at", "set"], True), ("warp set ", [], False),
        ('warp "a b" ', ["delete"], False),
        ("warp at 1 2 ", [], True), ("warp at 1 2 3 4 t", ["true"], True),
    ]:  # fmt: skip
        offered = suggest(root, line)
        server.equal((line, offered.words, offered.in_argument), (line, words, in_argument))


def modern_dialogs(server):
    if server.number < 771:
        return
    inputs = [
        {"type": "minecraft:text", "key": "to", "label": "To"},
        {"type": "boolean", "key": "gift", "label": "Gift"},
    ]
    actions = [
        {"label": "Pay", "action": {"type": "minecraft:dynamic/run_command", "template": "/pay $(to) $(gift)"}},
        {"label": "Ask", "action": {"type": "dynamic/custom", "id": "shop:ask", "additions": {"n": 1}}},
    ]
    shown = {"type": "multi_action", "title": "Bank", "body": {"contents": "Hi"}, "inputs": inputs, "actions": actions}
    server.send("show_dialog", dialog={"data": tag(shown)})
    fields = DialogInput("to", "text", "To", ""), DialogInput("gift", "boolean", "Gift", False)
    server.equal(server.client.open_dialog().snapshot(), Dialog("Bank", ("Hi",), fields, ("Pay", "Ask")))
    server.client.answer_dialog("Pay", {"to": "Sam"})
    server.expect("chat_command", command="pay Sam false")
    server.equal(server.client.open_dialog(), None)
    server.send("show_dialog", dialog={"data": tag(shown)})
    server.client.answer_dialog("Ask", {"to": "é", "gift": True})
    # minecraft-data has a flag where servers read a length. The two agree while the length is from 1 to 127.
    server.expect("custom_click_action", id="shop:ask", nbt=tag({"n": 1, "to": "é", "gift": True}))
    server.send("show_dialog", dialog={"dialog": 0})
    server.equal(server.client.open_dialog().snapshot(), Dialog("Rules", buttons=("gui.ok",)))
    server.send("clear_dialog")
    server.equal(server.client.open_dialog(), None)
