package town;

import java.util.List;
import net.minestom.server.entity.Player;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** /shop opens two pages of offers, and /sell buys what a player holds. */
final class Shop {
    private record Offer(String name, Material material, int price) {}

    private static final int BALANCE_SLOT = 7;
    private static final int TURN_SLOT = 8;
    private static final List<List<Offer>> PAGES = List.of(
            List.of(new Offer("Sword", Material.DIAMOND_SWORD, 60), new Offer("Bread", Material.BREAD, 5)),
            List.of(new Offer("Saddle", Material.SADDLE, 100), new Offer("Elytra", Material.ELYTRA, 5000)));

    private final Bank bank;

    Shop(Bank bank) {
        this.bank = bank;
        Commands.add("shop", (player, context) -> open(player, 0));
        Commands.add("sell", (player, context) -> sell(player));
    }

    private void open(Player player, int page) {
        Menu menu = new Menu("Shop, page " + (page + 1));
        List<Offer> offers = PAGES.get(page);
        for (int slot = 0; slot < offers.size(); slot++) {
            menu.setIcon(slot, offers.get(slot).material(), offers.get(slot).name());
        }
        showBalance(menu, player);
        menu.setIcon(TURN_SLOT, Material.ARROW, "Turn the page");
        menu.onClick = event -> click(menu, page, event);
        player.openInventory(menu);
    }

    private void showBalance(Menu menu, Player player) {
        menu.setIcon(BALANCE_SLOT, Material.GOLD_NUGGET, "You have $" + bank.coins(player));
    }

    private void click(Menu menu, int page, InventoryPreClickEvent event) {
        Player player = event.getPlayer();
        int slot = event.getSlot();
        List<Offer> offers = PAGES.get(page);
        if (event.getClick() instanceof Click.LeftShift && Bugs.on("shop-shift-click-takes-icon")) {
            event.setCancelled(false);
        } else if (slot == TURN_SLOT) {
            open(player, (page + 1) % PAGES.size());
        } else if (slot >= 0 && slot < (Bugs.on("shop-empty-slot") ? BALANCE_SLOT : offers.size())) {
            boolean bought = buy(player, offers.get(slot));
            if (!bought && Bugs.on("shop-refusal-takes-icon")) event.setCancelled(false);
            if (!Bugs.on("shop-stale-balance")) showBalance(menu, player);
        }
    }

    private boolean buy(Player player, Offer offer) {
        int left = bank.coins(player) - offer.price();
        if (left < (Bugs.on("shop-refuses-exact-price") ? 1 : 0)) {
            player.sendMessage("You cannot afford that.");
            return false;
        }
        boolean delivered = player.getInventory().addItemStack(ItemStack.of(offer.material()));
        if (delivered || Bugs.on("shop-charges-when-full")) bank.add(player, -offer.price());
        player.sendMessage(delivered ? "Bought " + offer.name() + "." : "Your inventory is full.");
        return true;
    }

    private void sell(Player player) {
        int amount = player.getItemInMainHand().isAir()
                ? 0
                : player.getItemInMainHand().amount();
        if (!Bugs.on("sell-keeps-items")) player.setItemInMainHand(ItemStack.AIR);
        bank.add(player, amount);
        player.sendMessage("Sold for $" + amount + ".");
    }
}
