package town;

import java.util.function.Consumer;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** A row of icons. A click on it is cancelled, and then goes to its handler. */
final class Menu extends Inventory {
    Consumer<InventoryPreClickEvent> onClick = event -> {};

    Menu(String title) {
        super(InventoryType.CHEST_1_ROW, title);
    }

    static void install() {
        MinecraftServer.getGlobalEventHandler().addListener(InventoryPreClickEvent.class, event -> {
            if (!(event.getPlayer().getOpenInventory() instanceof Menu menu)) return;
            event.setCancelled(true);
            if (event.getInventory() == menu) menu.onClick.accept(event);
        });
    }

    void setIcon(int slot, Material material, String name) {
        setItemStack(slot, ItemStack.of(material).withCustomName(Component.text(name)));
    }
}
