"""Login, configuration and the life of a connection, with every field named as minecraft-protocol names it."""

import json

from lightkeeper.wire.events import Disconnected, LeftPlay, Payload, Pong, Spawned, Teleported
from lightkeeper.wire.status import StatusRequest
from lightkeeper.wire.versions import State
from tests.wire.peers import buffer, tag

ALEX = "36532b5e-c442-3dbb-a24c-c7e55d0f979a"
PACK = "00112233-4455-6677-8899-aabbccddeeff"
PACKS = [{"namespace": "minecraft", "id": "core", "version": "1"}]
SHOUT = {"chat": {"translation_key": "%2$s! (%1$s)", "parameters": ["sender", "content"]}}
CHAT_TYPES = [
    {"key": "minecraft:chat"},
    {"key": "paper:raw"},
    {"key": "shop:shout", "value": tag(SHOUT)},
]
WORLD = {
    "dimension": 0, "name": "minecraft:overworld", "hashedSeed": [0, 1], "gamemode": "survival",
    "previousGamemode": 0, "isDebug": False, "isFlat": True, "portalCooldown": 0, "seaLevel": 63,
}  # fmt: skip


def start_login(server, **options):
    server.connect(**options)
    server.expect("set_protocol", protocolVersion=server.number, serverHost="localhost", serverPort=25565, nextState=2)
    server.state = "login"
    server.expect("login_start", username="Alex", **({} if server.legacy else {"playerUUID": ALEX}))


def expect_introduction(server, locale="en_us"):
    modern = {"enableTextFiltering": False, "enableServerListing": True, "particleStatus": "all"}
    common = {"viewDistance": 2, "chatFlags": 0, "chatColors": True, "skinParts": 127, "mainHand": 1}
    server.expect("settings", locale=locale, **common, **({} if server.legacy else modern))
    brand = "MC|Brand" if server.legacy else "minecraft:brand"
    server.expect("custom_payload", channel=brand, data=buffer(b"\x0blightkeeper"))


def finish_login(server, locale="en_us"):
    server.send("success", uuid=ALEX, username="Alex", properties=[])
    server.equal(str(server.client.uuid), ALEX)
    if not server.legacy:
        server.expect("login_acknowledged")
        server.state = "configuration"
        expect_introduction(server, locale)


def enter_play(server, locale="en_us"):
    if not server.legacy:
        server.send("registry_data", id="minecraft:chat_type", entries=CHAT_TYPES)
        server.send("registry_data", id="minecraft:damage_type", entries=[{"key": "minecraft:fall"}])
        server.send("registry_data", id="minecraft:dimension_type", entries=[{"key": "minecraft:overworld"}])
        rules = {"key": "shop:rules", "value": tag({"type": "notice", "title": "Rules"})}
        server.send("registry_data", id="minecraft:dialog", entries=[rules])
        server.send("finish_configuration")
        server.expect("finish_configuration")
    server.state = "play"
    legacy = {"gameMode": 0, "dimension": 0, "difficulty": 0, "levelType": "flat"}
    modern = {"worldNames": [], "viewDistance": 2, "simulationDistance": 2, "worldState": WORLD}
    server.send("login", entityId=300, maxPlayers=20, **legacy, **modern)
    if server.legacy:
        expect_introduction(server, locale)
    channel = "REGISTER" if server.legacy else "minecraft:register"
    server.expect("custom_payload", channel=channel, data=buffer(b"lightkeeper:barrier"))
    spawn(server)


def movement_flags(server, on_ground):
    if server.legacy:
        return {"onGround": on_ground}
    return {"flags": {"_value": int(on_ground), "onGround": on_ground, "hasHorizontalCollision": False}}


def teleport(server, given, relative=(), result=None):
    axes = ("x", "y", "z", "yaw", "pitch")
    flags = sum(1 << axes.index(axis) for axis in relative) if server.legacy else dict.fromkeys(relative, True)
    fields = dict(zip(axes, given, strict=True))
    events = server.send("position", teleportId=200, dx=9, dy=9, dz=9, flags=flags, **fields)
    server.expect("teleport_confirm", teleportId=200)
    server.expect("position_look", **dict(zip(axes, result or given, strict=True)), **movement_flags(server, True))
    return events


def spawn(server):
    server.equal(server.client.spawned, False)
    server.equal(teleport(server, (0.5, 64, -2.5, 90, 10)), [Teleported(), Spawned()])
    if not server.legacy:
        server.expect("player_loaded")
    server.equal((server.client.spawned, server.client.entity_id), (True, 300))


def join(server, locale="en_us"):
    start_login(server, locale=locale)
    finish_login(server, locale)
    enter_play(server, locale)


def configure(server, **options):
    start_login(server, **options)
    finish_login(server)


def check_closed(server, events, reason):
    server.equal([(type(event), event.reason.text) for event in events], [(Disconnected, reason)])
    server.equal((server.client.state, server.client.spawned), (State.CLOSED, False))


def case_status(server):
    server.connect()
    server.client.data_to_send()
    request = StatusRequest(server.client.protocol, host="localhost", port=25565)
    server.client.outgoing += request.data
    server.expect("set_protocol", protocolVersion=server.number, serverHost="localhost", serverPort=25565, nextState=1)
    server.state = "status"
    server.equal(server.read(), ("ping_start", {}))
    reply = server.write("server_info", response=json.dumps({"description": {"text": "é"}}))
    server.equal(request.receive(reply).motd, "é")


def case_locale(server):
    join(server, "de_de")


def case_compression(server):
    start_login(server)
    server.send("compress", threshold=20)
    finish_login(server)
    enter_play(server)


def case_refused_login(server):
    start_login(server)
    check_closed(server, server.send("disconnect", reason=json.dumps({"text": "§cBanned"})), "Banned")


def case_online_mode(server):
    start_login(server)
    events = server.send("encryption_begin", serverId="", publicKey=buffer(b"k"), verifyToken=buffer(b"t"))
    check_closed(server, events, "The server is in online mode, and bots have no account. Turn online mode off.")


def case_kick(server):
    join(server)
    check_closed(server, server.send("kick_disconnect", reason=server.text({"text": "Bye"})), "Bye")


def case_keep_alive_and_payload(server):
    join(server)
    check_keep_alive_and_payload(server)


def check_keep_alive_and_payload(server):
    server.send("keep_alive", keepAliveId=[-2, 5])
    server.expect("keep_alive", keepAliveId=[-2, 5])
    server.equal(server.send("custom_payload", channel="a:b", data=buffer(b"\0\xff")), [Payload("a:b", b"\0\xff")])
    server.equal(server.client.view.plugin_messages("a:b"), [b"\0\xff"])
    server.client.listen_on("BungeeCord")
    register, proxy = ("REGISTER", b"BungeeCord") if server.legacy else ("minecraft:register", b"bungeecord:main")
    server.expect("custom_payload", channel=register, data=buffer(proxy))
    server.client.payload("c:d", b"\1\2")
    server.expect("custom_payload", channel="c:d", data=buffer(b"\1\2"))


def check_common_requests(server):
    server.send("ping", id=-77)
    server.expect("pong", id=-77)
    server.send("add_resource_pack", uuid=PACK, url="pack.zip", hash="", forced=True)
    for result in (3, 4, 0):
        server.expect("resource_pack_receive", uuid=PACK, result=result)
    server.send("store_cookie", key="a:b", value=buffer(b"crumb"))
    server.send("cookie_request", cookie="a:b")
    server.expect("cookie_response", key="a:b", value=buffer(b"crumb"))
    check_closed(server, server.send("transfer", host="lobby", port=25566), "Transferred to lobby:25566")


def modern_login_requests(server):
    start_login(server)
    server.send("login_plugin_request", messageId=500, channel="a:b", data=buffer(b"?"))
    server.expect("login_plugin_response", messageId=500)
    server.send("cookie_request", cookie="a:b")
    server.expect("cookie_response", key="a:b")


def modern_configuration(server):
    configure(server)
    server.send("select_known_packs", packs=PACKS)
    server.expect("select_known_packs", packs=PACKS)
    server.send("feature_flags", features=["minecraft:vanilla"])
    if server.number >= 773:
        server.send("code_of_conduct", contents="Be kind")
        server.expect("accept_code_of_conduct")
    check_keep_alive_and_payload(server)
    check_common_requests(server)


def modern_held_known_packs(server):
    configure(server, hold_known_packs=True)
    server.send("select_known_packs", packs=PACKS)
    server.expect_silence()
    server.send("feature_flags", features=[])
    server.expect("select_known_packs", packs=PACKS)


def modern_refused_configuration(server):
    configure(server)
    check_closed(server, server.send("disconnect", reason=tag("Full")), "Full")


def modern_requests_in_play(server):
    join(server)
    server.send("chunk_batch_finished", batchSize=9)
    server.expect("chunk_batch_received", chunksPerTick=64)
    server.client.ping_request(2**32 + 5)
    server.expect("ping_request", id=[1, 5])
    server.equal(server.send("ping_response", id=[1, 5]), [Pong(2**32 + 5)])
    check_common_requests(server)


def modern_return_to_configuration(server):
    join(server)
    server.send("boss_bar", entityUUID=PACK, action=0, title=tag("Boss"), health=1, color=0, dividers=0, flags=0)
    server.equal(server.send("start_configuration"), [LeftPlay()])
    server.expect("configuration_acknowledged")
    server.state = "configuration"
    enter_play(server)
    server.equal(server.client.screen.boss_bars(), ())


def legacy_resource_pack(server):
    join(server)
    server.send("resource_pack_send", url="pack.zip", hash="")
    server.expect("resource_pack_receive", result=3)
    server.expect("resource_pack_receive", result=0)
