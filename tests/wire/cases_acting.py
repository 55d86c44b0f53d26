"""Moving, dying, blocks, entities and windows. Every case starts with a spawned bot."""

from unittest.mock import ANY

from lightkeeper.values.geometry import BlockPos, Face
from lightkeeper.wire.events import Died, Teleported, WindowClosed, WindowOpened
from tests.wire.cases_joining import WORLD, movement_flags, spawn, teleport
from tests.wire.peers import buffer, tag

BLOCK = {"x": -30_000, "y": -60, "z": 12_345}
ORIGIN = {"x": 0, "y": 0, "z": 0}


def main_hand(server):
    return "main_hand" if server.number >= 775 else 0


def since_legacy(server, **fields):
    return {} if server.legacy else fields


def case_relative_teleports(server):
    server.equal(teleport(server, (1, 70, 2, 5, 5), ["x", "z", "pitch"], (1.5, 70, -0.5, 5, 15)), [Teleported()])
    teleport(server, (3, 1, 4, 20, 0), ["y", "yaw"], (3, 71, 4, 25, 0))
    server.equal((server.client.position, server.client.yaw, server.client.pitch), ((3, 71, 4), 25, 0))


def modern_rotation(server):
    server.send("player_rotation", yaw=5, relativeYaw=True, pitch=-20, relativePitch=False)
    server.equal((server.client.yaw, server.client.pitch), (95 if server.number >= 773 else 5, -20))


def case_move_and_look(server):
    server.client.move(1.25, 65, -3, False)
    server.expect("position", x=1.25, y=65, z=-3, **movement_flags(server, False))
    if not server.legacy:
        server.expect("tick_end")
    server.client.move(1.25, 64, -3, True)
    server.expect("position", x=1.25, y=64, z=-3, **movement_flags(server, True))
    if not server.legacy:
        server.expect("tick_end")
    server.client.look(-45, 30.5)
    server.expect("look", yaw=-45, pitch=30.5, **movement_flags(server, True))
    server.equal((server.client.position, server.client.yaw, server.client.pitch), ((1.25, 64, -3), -45, 30.5))


def send_death(server, player):
    message = server.text({"translate": "death.attack.fall", "with": ["Alex"]})
    packet = "combat_event" if server.legacy else "death_combat_event"
    return server.send(packet, event=2, playerId=player, entityId=-1, message=message)


def send_respawn(server):
    legacy = {"dimension": 0, "difficulty": 0, "gamemode": 0, "levelType": "flat"}
    return server.send("respawn", worldState=WORLD, copyMetadata=0, **legacy)


def case_death_and_respawn(server):
    server.equal(server.send("update_health", health=0.5, food=20, foodSaturation=0), [])
    server.equal(send_death(server, player=301), [])
    server.equal([event.message.text for event in send_death(server, player=300)], ["death.attack.fall[Alex]"])
    server.equal(server.send("update_health", health=0, food=20, foodSaturation=0), [])
    server.equal(server.client.dead, True)
    server.expect_silence()
    server.client.respawn()
    server.expect("client_command", actionId="perform_respawn")
    send_respawn(server)
    spawn(server)
    server.equal(server.client.dead, False)


def case_death_without_a_message(server):
    events = server.send("update_health", health=0, food=20, foodSaturation=0)
    server.equal([(type(event), event.message.text) for event in events], [(Died, "")])


def case_end_credits(server):
    server.send("game_state_change", reason="start_raining", gameMode=0)
    server.send("game_state_change", reason="win_game", gameMode=1)
    server.expect("client_command", actionId="perform_respawn")


def case_hands(server):
    server.client.swing()
    server.expect("arm_animation", hand=main_hand(server))
    server.client.select_hotbar_slot(8)
    server.expect("held_item_slot", slotId=8)
    server.client.use_item()
    server.expect("use_item", hand=main_hand(server), **since_legacy(server, sequence=1, rotation={"x": 90, "y": 10}))
    server.client.send_raw("held_item_slot", b"\0\3")
    server.expect("held_item_slot", slotId=3)
    server.client.send_raw(0, b"\5")
    server.expect("teleport_confirm", teleportId=5)


def case_off_hand(server):
    hand = "off_hand" if server.number >= 775 else 1
    server.client.use_item("off_hand")
    server.expect("use_item", hand=hand, **since_legacy(server, sequence=1, rotation=ANY))
    server.client.use_item_on(BlockPos(**BLOCK), Face.UP, "off_hand")
    rest = dict.fromkeys(["cursorX", "cursorY", "cursorZ"], ANY) | since_legacy(
        server, insideBlock=False, worldBorderHit=False, sequence=2
    )
    server.expect("block_place", location=BLOCK, direction=1, hand=hand, **rest)
    server.client.interact(1000, "off_hand")
    if server.number >= 775:
        server.expect("use_entity", target=1000, hand=hand, location=ORIGIN, sneaking=False)
    else:
        server.expect("use_entity", target=1000, mouse=2, hand=1, **ORIGIN, **since_legacy(server, sneaking=False))
        server.expect("use_entity", target=1000, mouse=0, hand=1, **since_legacy(server, sneaking=False))
    for action, status in [(server.client.release_item, 5), (server.client.swap_hands, 6)]:
        action()
        server.expect("block_dig", status=status, location=ORIGIN, face=0, **since_legacy(server, sequence=ANY))


def case_blocks(server):
    for sequence, (stage, status) in enumerate([("start", 0), ("cancel", 1), ("finish", 2)], 1):
        server.client.dig(stage, tuple(BLOCK.values()), "east")
        server.expect("block_dig", status=status, location=BLOCK, face=5, **since_legacy(server, sequence=sequence))
    for whole_stack, status in [(True, 3), (False, 4)]:
        server.client.drop(whole_stack)
        server.expect("block_dig", status=status, location=ORIGIN, face=0, **since_legacy(server, sequence=ANY))
    server.client.use_item_on(BlockPos(**BLOCK), Face.NORTH)
    modern = since_legacy(server, insideBlock=False, worldBorderHit=False, sequence=6)
    cursor = {"cursorX": 0.5, "cursorY": 0.5, "cursorZ": 0}
    server.expect("block_place", location=BLOCK, direction=2, hand=main_hand(server), **cursor, **modern)


def case_sneaking_and_entities(server):
    for sneaking in (True, False):
        server.client.sneak(sneaking)
        if server.number < 771:
            action = "start_sneaking" if sneaking else "stop_sneaking"
            server.expect("entity_action", entityId=300, actionId=action, jumpBoost=0)
        if not server.legacy:
            keys = dict.fromkeys(["forward", "backward", "left", "right", "jump", "sprint"], False)
            server.expect("player_input", inputs={"_value": ANY, "shift": sneaking, **keys})
        server.client.interact(1000)
        server.client.attack(1000)
        if server.number >= 775:
            server.expect("use_entity", target=1000, hand="main_hand", location=ORIGIN, sneaking=sneaking)
            server.expect("attack", entityId=1000)
        else:
            flag = since_legacy(server, sneaking=sneaking)
            server.expect("use_entity", target=1000, mouse=2, hand=0, **ORIGIN, **flag)
            server.expect("use_entity", target=1000, mouse=0, hand=0, **flag)
            server.expect("use_entity", target=1000, mouse=1, **flag)


def open_window(server):
    kind = "minecraft:chest" if server.legacy else 2
    events = server.send("open_window", windowId=99, inventoryType=kind, windowTitle=server.text("Shop"), slotCount=27)
    server.equal([(type(event), event.title.text) for event in events], [(WindowOpened, "Shop")])
    server.equal(server.client.window.type, "generic_9x3")


def expect_click(server, slot, button, mode, item=None):
    if server.legacy:
        rest = {"action": ANY, "item": item or {"blockId": -1}}
    else:
        rest = {"stateId": -1, "changedSlots": [], **({"cursorItem": {"itemCount": 0}} if server.number < 770 else {})}
    server.expect("window_click", windowId=99, slot=slot, mouseButton=button, mode=mode, **rest)


def case_clicks(server):
    open_window(server)
    server.client.click_slot(4)
    server.client.click_slot(62, button="right", shift=True)
    server.client.click_number_key(5, 8)
    server.client.click_drop(6)
    server.client.click_drop(6, whole_stack=True)
    server.client.drag([1, 2], button="right")
    drag = [(-999, 4, 5), (1, 5, 5), (2, 5, 5), (-999, 6, 5)]
    for click in [(4, 0, 0), (62, 1, 1), (5, 8, 2), (6, 0, 4), (6, 1, 4), *drag]:
        expect_click(server, *click)


def case_three_ways_to_close_a_window(server):
    open_window(server)
    server.client.close_window()
    server.expect("close_window", windowId=99)
    server.equal(server.send("close_window", windowId=99), [])
    open_window(server)
    server.equal(server.send("close_window", windowId=99), [WindowClosed()])
    open_window(server)
    server.equal(send_respawn(server), [WindowClosed()])
    server.equal(server.client.window_id, 0)


def modern_horse_window(server):
    server.send("open_horse_window", windowId=3, nbSlots=0, entityId=9)
    server.equal(server.client.window_id, 3)


def legacy_clicks_repeat_the_item(server):
    stone = {"blockId": 1, "itemCount": 3, "itemDamage": 2}
    sword = {**stone, "blockId": 276, "nbtData": {**tag({"display": {"Name": "Sword"}}), "name": ""}}
    open_window(server)
    server.send("window_items", windowId=99, items=[sword, {"blockId": -1}, stone])
    server.send("set_slot", windowId=99, slot=1, item=sword)
    server.send("set_slot", windowId=-1, slot=-1, item=stone)
    for slot, item in enumerate([sword, sword, stone]):
        server.client.click_slot(slot)
        expect_click(server, slot, 0, 0, item)
    server.send("transaction", windowId=99, action=2, accepted=True)
    server.send("transaction", windowId=99, action=3, accepted=False)
    server.expect("transaction", windowId=99, action=3, accepted=True)


def case_anvil_and_trade(server):
    server.client.rename_item("Épée")
    server.client.select_trade(2)
    if server.legacy:
        server.expect("custom_payload", channel="MC|ItemName", data=buffer(b"\6" + "Épée".encode()))
        server.expect("custom_payload", channel="MC|TrSel", data=buffer(b"\0\0\0\2"))
    else:
        server.expect("name_item", name="Épée")
        server.expect("select_trade", slot=2)


def case_sign(server):
    for front in (True, False):
        server.send("open_sign_entity", location=BLOCK, isFrontText=front)
        server.equal(server.client.sign_editor, tuple(BLOCK.values()))
        server.client.update_sign(["a", "", "c"])
        side = since_legacy(server, isFrontText=front)
        server.expect("update_sign", location=BLOCK, text1="a", text2="", text3="c", text4="", **side)
        server.equal(server.client.sign_editor, None)
