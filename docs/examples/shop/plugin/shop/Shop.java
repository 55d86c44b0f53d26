package shop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** /shop opens a menu for players with shop.use. Everyone starts with 100 coins. */
public final class Shop implements Runnable {
    private record Offer(String name, Material material, int price) {}

    private static final int STARTING_COINS = 100;
    private static final List<Offer> OFFERS =
            List.of(new Offer("Sword", Material.DIAMOND_SWORD, 60), new Offer("Bread", Material.BREAD, 5));

    private final Map<UUID, Integer> coins = new HashMap<>();
    private final Inventory menu = new Inventory(InventoryType.CHEST_1_ROW, "Shop");

    @Override
    public void run() {
        for (Offer offer : OFFERS) {
            menu.addItemStack(ItemStack.of(offer.material())
                    .withCustomName(Component.text(offer.name()))
                    .withLore(Component.text(offer.price() + " coins")));
        }
        Command command = new Command("shop");
        command.setDefaultExecutor((sender, context) -> {
            if (sender instanceof Player player) open(player);
            else sender.sendMessage("Only players can shop.");
        });
        MinecraftServer.getCommandManager().register(command);
        MinecraftServer.getGlobalEventHandler().addListener(InventoryPreClickEvent.class, this::click);
    }

    private void open(Player player) {
        boolean allowed = player.get(PermissionChecker.POINTER)
                .map(checker -> checker.test("shop.use"))
                .orElse(false);
        if (allowed) player.openInventory(menu);
        else player.sendMessage("You may not use the shop.");
    }

    private void click(InventoryPreClickEvent event) {
        if (event.getPlayer().getOpenInventory() != menu) return;
        event.setCancelled(true);
        int slot = event.getSlot();
        if (event.getInventory() == menu && slot >= 0 && slot < OFFERS.size()) buy(event.getPlayer(), OFFERS.get(slot));
    }

    private void buy(Player player, Offer offer) {
        int left = coins.getOrDefault(player.getUuid(), STARTING_COINS) - offer.price();
        if (left < 0) {
            player.sendMessage("You need " + -left + " more coins.");
        } else if (player.getInventory().addItemStack(ItemStack.of(offer.material()))) {
            coins.put(player.getUuid(), left);
            player.sendMessage("Bought " + offer.name() + ". You have " + left + " coins left.");
        } else {
            player.sendMessage("Your inventory is full.");
        }
    }
}
