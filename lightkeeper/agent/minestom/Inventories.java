package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.PlayerInventory;
import net.minestom.server.inventory.TransactionOption;
import net.minestom.server.inventory.TransactionType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.utils.inventory.PlayerInventoryUtils;

/** A bot's inventory and open menu, in the protocol's slot numbers. */
final class Inventories {
    private static final int HOTBAR = 9;
    private static final int OWN_SCREEN_SIZE = 9;
    private static final int STORAGE = PlayerInventory.INNER_INVENTORY_SIZE;
    private static final int[] WORN = {
        PlayerInventoryUtils.BOOTS_SLOT,
        PlayerInventoryUtils.LEGGINGS_SLOT,
        PlayerInventoryUtils.CHESTPLATE_SLOT,
        PlayerInventoryUtils.HELMET_SLOT,
        PlayerInventoryUtils.OFFHAND_SLOT
    };

    private Inventories() {}

    static void serve(Agent agent, Logins logins) {
        agent.handle("bot.inventory", args -> inventory(logins.player(args)));
        agent.handle(
                "bot.menu",
                args -> args.getBoolean("own_screen") ? ownScreen(logins.player(args)) : menu(logins.player(args)));
        agent.handleVoid("bot.give", args -> give(logins.player(args), args));
    }

    /** The item, unless it is too much for one slot. */
    static ItemStack oneStack(ItemStack item) {
        if (item.amount() <= item.maxStackSize()) return item;
        throw Refusal.invalid("a slot holds at most " + item.maxStackSize() + " "
                + item.material().name() + ", not " + item.amount());
    }

    /** Where one of a player's own slots comes under an open menu: the hotbar is last. */
    static int belowMenu(int slot) {
        return (slot + STORAGE - HOTBAR) % STORAGE;
    }

    private static int own(int slot) {
        return slot < STORAGE ? slot : WORN[slot - STORAGE];
    }

    private static List<JsonObject> occupied(Player viewer, int count, IntFunction<ItemStack> slots) {
        return IntStream.range(0, count)
                .mapToObj(slot -> Items.describe(slots.apply(slot), slot, viewer))
                .filter(Objects::nonNull)
                .toList();
    }

    static JsonObject inventory(Player player) {
        return Json.object(
                "items",
                        occupied(
                                player,
                                STORAGE + WORN.length,
                                slot -> player.getInventory().getItemStack(own(slot))),
                "held_slot", player.getHeldSlot(),
                "capacity", STORAGE);
    }

    private static JsonObject menu(Player player) {
        if (!(player.getOpenInventory() instanceof Inventory menu)) return null;
        int size = menu.getSize();
        return Json.object(
                "window_id", menu.getWindowId(),
                "size", size,
                "items",
                        occupied(
                                player,
                                size + STORAGE,
                                slot -> slot < size
                                        ? menu.getItemStack(slot)
                                        : player.getInventory().getItemStack((slot - size + HOTBAR) % STORAGE)),
                "cursor", Items.describe(player.getInventory().getCursorItem(), -1, player));
    }

    private static JsonObject ownScreen(Player player) {
        PlayerInventory inventory = player.getInventory();
        return Json.object(
                "size", OWN_SCREEN_SIZE,
                "items",
                        occupied(
                                player,
                                inventory.getSize(),
                                slot -> inventory.getItemStack(
                                        PlayerInventoryUtils.convertWindow0SlotToMinestomSlot(slot))),
                "cursor", Items.describe(inventory.getCursorItem(), -1, player));
    }

    private static void give(Player player, Args args) {
        ItemStack item = Items.parse(args.getObject("item"));
        PlayerInventory inventory = player.getInventory();
        if (args.has("slot")) {
            inventory.setItemStack(own(args.getInt("slot")), oneStack(item));
        } else if (!inventory.processItemStack(item, TransactionType.ADD, TransactionOption.ALL_OR_NOTHING)) {
            throw Refusal.invalid(item.amount() + " " + item.material().name() + " do not fit in the inventory of "
                    + player.getUsername());
        }
    }
}
