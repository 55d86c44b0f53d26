package shop;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.bukkit.Material;
import org.bukkit.command.Command;
import org.bukkit.command.CommandSender;
import org.bukkit.entity.HumanEntity;
import org.bukkit.entity.Player;
import org.bukkit.event.EventHandler;
import org.bukkit.event.Listener;
import org.bukkit.event.inventory.InventoryClickEvent;
import org.bukkit.event.inventory.InventoryDragEvent;
import org.bukkit.inventory.Inventory;
import org.bukkit.inventory.ItemStack;
import org.bukkit.inventory.meta.ItemMeta;
import org.bukkit.plugin.java.JavaPlugin;

/** /shop opens a menu for players with shop.use. Everyone starts with 100 coins. */
@SuppressWarnings("deprecation") // Paper prefers components to strings, and Spigot has only strings.
public final class Shop extends JavaPlugin implements Listener {
    private record Offer(String name, Material material, int price) {}

    private static final int STARTING_COINS = 100;
    private static final List<Offer> OFFERS =
            List.of(new Offer("Sword", Material.DIAMOND_SWORD, 60), new Offer("Bread", Material.BREAD, 5));

    private final Map<UUID, Integer> coins = new HashMap<>();
    private Inventory menu;

    @Override
    public void onEnable() {
        menu = getServer().createInventory(null, 9, "Shop");
        for (Offer offer : OFFERS) {
            ItemStack item = new ItemStack(offer.material());
            ItemMeta meta = item.getItemMeta();
            meta.setDisplayName(offer.name());
            meta.setLore(List.of(offer.price() + " coins"));
            item.setItemMeta(meta);
            menu.addItem(item);
        }
        getServer().getPluginManager().registerEvents(this, this);
    }

    @Override
    public boolean onCommand(CommandSender sender, Command command, String label, String[] arguments) {
        if (!(sender instanceof Player player)) sender.sendMessage("Only players can shop.");
        else if (player.hasPermission("shop.use")) player.openInventory(menu);
        else player.sendMessage("You may not use the shop.");
        return true;
    }

    @EventHandler
    public void click(InventoryClickEvent event) {
        if (!menu.equals(event.getInventory())) return;
        event.setCancelled(true);
        int slot = event.getRawSlot();
        if (slot >= 0 && slot < OFFERS.size()) buy(event.getWhoClicked(), OFFERS.get(slot));
    }

    @EventHandler
    public void drag(InventoryDragEvent event) {
        if (menu.equals(event.getInventory())) event.setCancelled(true);
    }

    private void buy(HumanEntity player, Offer offer) {
        int left = coins.getOrDefault(player.getUniqueId(), STARTING_COINS) - offer.price();
        if (left < 0) {
            player.sendMessage("You need " + -left + " more coins.");
        } else if (player.getInventory()
                .addItem(new ItemStack(offer.material()))
                .isEmpty()) {
            coins.put(player.getUniqueId(), left);
            player.sendMessage("Bought " + offer.name() + ". You have " + left + " coins left.");
        } else {
            player.sendMessage("Your inventory is full.");
        }
    }
}
