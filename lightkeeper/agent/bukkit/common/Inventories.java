package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import org.bukkit.entity.Player;
import org.bukkit.event.inventory.InventoryType;
import org.bukkit.inventory.Inventory;
import org.bukkit.inventory.InventoryView;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.PlayerInventory;

/** A bot's inventory and open menu. Bukkit numbers a player's slots as the protocol does. */
final class Inventories {
    private static final int HOTBAR = 9;
    private static final int CRAFTING = 5;
    private static final int OWN_SCREEN_SIZE = 9;
    private static final int STORAGE = 36;
    private static final int ARMOUR_AND_OFF_HAND = 5;

    private Inventories() {}

    static void serve(Agent agent) {
        agent.handle("bot.inventory", args -> inventory(Players.get(args).getInventory()));
        agent.handle(
                "bot.menu",
                args -> args.getBoolean("own_screen") ? ownScreen(Players.get(args)) : menu(Players.get(args)));
        agent.handleVoid("bot.give", args -> give(Players.get(args), args));
    }

    @SuppressWarnings("deprecation") // Only Paper has title().
    static String title(InventoryView view) {
        return view.getTitle();
    }

    static List<JsonObject> occupied(int count, IntFunction<ItemStack> slots) {
        return IntStream.range(0, count)
                .mapToObj(slot -> Items.describe(slots.apply(slot), slot))
                .filter(Objects::nonNull)
                .toList();
    }

    static JsonObject inventory(PlayerInventory inventory) {
        return Json.object(
                "items", occupied(STORAGE + ARMOUR_AND_OFF_HAND, inventory::getItem),
                "held_slot", inventory.getHeldItemSlot(),
                "capacity", STORAGE);
    }

    private static JsonObject menu(Player player) {
        InventoryView view = player.getOpenInventory();
        if (view.getType() == InventoryType.CRAFTING || view.getType() == InventoryType.CREATIVE) return null;
        Inventory top = view.getTopInventory();
        int size = top.getSize();
        return Json.object(
                "size", size,
                "items",
                        occupied(
                                size + STORAGE,
                                slot -> slot < size
                                        ? top.getItem(slot)
                                        : player.getInventory().getItem((slot - size + HOTBAR) % STORAGE)),
                "cursor", Items.describe(player.getItemOnCursor(), -1));
    }

    /** The crafting result and grid, the armour from head to feet, the storage, the hotbar and the off hand. */
    private static JsonObject ownScreen(Player player) {
        Inventory crafting = player.getOpenInventory().getTopInventory();
        PlayerInventory own = player.getInventory();
        int offHand = STORAGE + ARMOUR_AND_OFF_HAND - 1;
        IntFunction<ItemStack> slots = slot -> {
            if (slot < CRAFTING) return crafting.getItem(slot);
            if (slot < OWN_SCREEN_SIZE) return own.getItem(offHand - 1 - (slot - CRAFTING));
            return own.getItem(slot < OWN_SCREEN_SIZE + STORAGE ? slot % STORAGE : offHand);
        };
        return Json.object(
                "size", OWN_SCREEN_SIZE,
                "items", occupied(OWN_SCREEN_SIZE + STORAGE + 1, slots),
                "cursor", Items.describe(player.getItemOnCursor(), -1));
    }

    private static void give(Player player, Args args) {
        ItemStack item = Items.parse(args.getObject("item"));
        if (args.has("slot")) {
            player.getInventory().setItem(args.getInt("slot"), oneStack(item));
        } else if (!addAll(player.getInventory(), item)) {
            throw Refusal.invalid(item.getAmount() + " " + Materials.key(item) + " do not fit in the inventory of "
                    + player.getName());
        }
    }

    /** The item, unless it is too much for one slot. */
    static ItemStack oneStack(ItemStack item) {
        if (item.getAmount() <= item.getMaxStackSize()) return item;
        throw Refusal.invalid("a slot holds at most " + item.getMaxStackSize() + " " + Materials.key(item) + ", not "
                + item.getAmount());
    }

    /** Adds all of the item or none, and says which. */
    static boolean addAll(PlayerInventory inventory, ItemStack item) {
        int room = IntStream.range(0, STORAGE)
                .mapToObj(inventory::getItem)
                .mapToInt(held -> Items.isEmpty(held)
                        ? item.getMaxStackSize()
                        : held.isSimilar(item) ? item.getMaxStackSize() - held.getAmount() : 0)
                .sum();
        if (item.getAmount() > room) return false;
        // Spigot would put up to 99 of anything in one slot.
        for (int left = item.getAmount(); left > 0; left -= item.getMaxStackSize()) {
            ItemStack stack = item.clone();
            stack.setAmount(Math.min(left, item.getMaxStackSize()));
            inventory.addItem(stack);
        }
        return true;
    }
}
