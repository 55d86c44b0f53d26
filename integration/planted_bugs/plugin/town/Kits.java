package town;

import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;

/** /kits opens a menu: a left click claims a kit, once, and a right click previews it. */
final class Kits {
    private record Kit(String name, String permission, List<Material> items) {}

    private record Claim(UUID player, Kit kit) {}

    private static final List<Kit> KITS = List.of(
            new Kit("Starter", null, List.of(Material.STONE_SWORD, Material.APPLE)),
            new Kit("Knight", "town.kit.knight", List.of(Material.NETHERITE_SWORD, Material.SHIELD)));

    private final Set<Claim> claims = ConcurrentHashMap.newKeySet();

    Kits() {
        Commands.add("kits", (player, context) -> open(player));
        MinecraftServer.getGlobalEventHandler().addListener(PlayerDisconnectEvent.class, event -> {
            UUID leaver = event.getPlayer().getUuid();
            if (Bugs.on("kit-again-after-rejoin"))
                claims.removeIf(claim -> claim.player().equals(leaver));
        });
    }

    private void open(Player player) {
        Menu menu = new Menu("Kits");
        for (Kit kit : KITS) menu.setIcon(KITS.indexOf(kit), kit.items().getFirst(), kit.name());
        menu.onClick = event -> {
            if (event.getSlot() < 0 || event.getSlot() >= KITS.size()) return;
            Kit kit = KITS.get(event.getSlot());
            if (event.getClick() instanceof Click.Right) preview(player, kit);
            else claim(player, kit);
        };
        player.openInventory(menu);
    }

    private static void preview(Player player, Kit kit) {
        Menu menu = new Menu("Preview of " + kit.name());
        for (Material item : kit.items()) menu.setIcon(kit.items().indexOf(item), item, "Part of " + kit.name());
        menu.onClick = event -> {
            if (event.getClick() instanceof Click.HotbarSwap && Bugs.on("kit-preview-number-key-takes-icon")) {
                event.setCancelled(false);
            }
        };
        player.openInventory(menu);
    }

    private void claim(Player player, Kit kit) {
        boolean allowed = kit.permission() == null || Commands.allows(player, kit.permission());
        if (!allowed && !Bugs.on("kit-without-permission")) {
            player.sendMessage("You may not have that kit.");
        } else if (claims.add(new Claim(player.getUuid(), kit))) {
            kit.items().forEach(item -> player.getInventory().addItemStack(ItemStack.of(item)));
            player.sendMessage("Here is your kit.");
        } else {
            player.sendMessage("You have had that kit.");
        }
    }
}
