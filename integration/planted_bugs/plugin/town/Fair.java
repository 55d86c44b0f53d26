package town;

import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.PlayerHand;
import net.minestom.server.event.player.PlayerBlockInteractEvent;
import net.minestom.server.instance.block.Block;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** A right click on a block of emerald gives a ticket. A resource pack may translate its name. */
final class Fair {
    Fair() {
        MinecraftServer.getGlobalEventHandler().addListener(PlayerBlockInteractEvent.class, event -> {
            if (!event.getBlock().compare(Block.EMERALD_BLOCK)) return;
            if (event.getHand() == PlayerHand.OFF && !Bugs.on("ticket-for-each-hand")) return;
            String fallback = Bugs.on("ticket-without-fallback") ? null : "Ticket for %s";
            Component name = Component.translatable(
                    "town.ticket", fallback, Component.text(event.getPlayer().getUsername()));
            event.getPlayer()
                    .getInventory()
                    .addItemStack(ItemStack.of(Material.PAPER).withCustomName(name));
        });
    }
}
