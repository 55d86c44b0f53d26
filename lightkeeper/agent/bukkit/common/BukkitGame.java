package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Game;
import lightkeeper.agent.core.PythonPlugins;
import net.md_5.bungee.api.ChatMessageType;
import net.md_5.bungee.api.chat.BaseComponent;
import net.md_5.bungee.api.chat.ClickEvent;
import net.md_5.bungee.api.chat.HoverEvent;
import net.md_5.bungee.api.chat.TextComponent;
import org.bukkit.Bukkit;
import org.bukkit.block.Block;
import org.bukkit.entity.Player;
import org.bukkit.event.Cancellable;
import org.bukkit.event.Event;
import org.bukkit.event.HandlerList;
import org.bukkit.event.Listener;
import org.bukkit.event.block.BlockBreakEvent;
import org.bukkit.event.block.BlockPlaceEvent;
import org.bukkit.event.inventory.ClickType;
import org.bukkit.event.inventory.InventoryClickEvent;
import org.bukkit.event.inventory.InventoryDragEvent;
import org.bukkit.event.player.AsyncPlayerChatEvent;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerQuitEvent;
import org.bukkit.inventory.Inventory;

/** A Bukkit server, for Python plugins. */
@SuppressWarnings("deprecation") // Only Paper has the successors of these, which take Adventure's components.
final class BukkitGame implements Game<Player> {
    private static final int ROW = 9;

    private final Listeners listeners;

    BukkitGame(Listeners listeners) {
        this.listeners = listeners;
    }

    @Override
    public boolean mayChange() {
        return Bukkit.isPrimaryThread();
    }

    @Override
    public Collection<? extends Player> players() {
        return Bukkit.getOnlinePlayers();
    }

    @Override
    public UUID id(Player player) {
        return player.getUniqueId();
    }

    @Override
    public String name(Player player) {
        return player.getName();
    }

    @Override
    public String locale(Player player) {
        return player.getLocale();
    }

    @Override
    public boolean permits(Player player, String node) {
        return player.hasPermission(node);
    }

    @Override
    public Runnable follow(PythonPlugins<Player> plugins) {
        return removal(
                listeners.last(PlayerJoinEvent.class, event -> plugins.joined(event.getPlayer())),
                listeners.last(PlayerQuitEvent.class, event -> plugins.quit(event.getPlayer())),
                cancelUnless(
                        InventoryClickEvent.class,
                        event -> plugins.mayClick(
                                (Player) event.getWhoClicked(), event.getRawSlot(), type(event.getClick()))),
                cancelUnless(
                        InventoryDragEvent.class,
                        event -> event.getRawSlots().isEmpty()
                                || plugins.mayClick(
                                        (Player) event.getWhoClicked(), Collections.min(event.getRawSlots()), "drag")));
    }

    @Override
    public Runnable listen(PlayerAction action, PythonPlugins<Player> plugins) {
        return removal(
                switch (action) {
                    case CHAT ->
                        cancelUnless(
                                AsyncPlayerChatEvent.class,
                                event -> plugins.mayChat(event.getPlayer(), event.getMessage()));
                    case BREAK ->
                        cancelUnless(
                                BlockBreakEvent.class,
                                event -> mayBuild(plugins, action, event.getPlayer(), event.getBlock()));
                    case PLACE ->
                        cancelUnless(
                                BlockPlaceEvent.class,
                                event -> !event.canBuild()
                                        || mayBuild(plugins, action, event.getPlayer(), event.getBlock()));
                });
    }

    @Override
    public Runnable addCommand(String name, String permission, PythonPlugins<Player> plugins) {
        return new PythonCommand(name, permission, plugins).install(listeners);
    }

    @Override
    public void runCommand(Player player, String line) {
        // Unlike performCommand, this fires the event that typing does.
        player.chat("/" + line);
    }

    @Override
    public void send(Player player, List<Args> runs) {
        if (player == null) Bukkit.getConsoleSender().sendMessage(text(runs).toPlainText());
        else player.spigot().sendMessage(ChatMessageType.SYSTEM, text(runs));
    }

    @Override
    public void actionBar(Player player, List<Args> runs) {
        player.spigot().sendMessage(ChatMessageType.ACTION_BAR, text(runs));
    }

    @Override
    public JsonObject inventory(Player player) {
        return Inventories.inventory(player.getInventory());
    }

    @Override
    public boolean give(Player player, Args item) {
        return Inventories.addAll(player.getInventory(), Items.parse(item));
    }

    @Override
    public void setItem(Player player, int slot, Args item) {
        player.getInventory().setItem(slot, item == null ? null : Inventories.oneStack(Items.parse(item)));
    }

    @Override
    public Object chest(String title, int rows, List<Args> items) {
        Inventory chest = Bukkit.createInventory(null, rows * ROW, title);
        for (Args item : items) chest.setItem(item.getInt("slot"), Inventories.oneStack(Items.parse(item)));
        return chest;
    }

    @Override
    public void show(Player player, Object chest) {
        if (chest == null) player.closeInventory();
        else player.openInventory((Inventory) chest);
    }

    @Override
    public Object shown(Player player) {
        return player.getOpenInventory().getTopInventory();
    }

    private <E extends Event & Cancellable> Listener cancelUnless(Class<E> type, Predicate<E> allowed) {
        return listeners.late(type, event -> {
            if (!event.isCancelled() && !allowed.test(event)) event.setCancelled(true);
        });
    }

    private static Runnable removal(Listener... registered) {
        return () -> List.of(registered).forEach(HandlerList::unregisterAll);
    }

    private static boolean mayBuild(PythonPlugins<Player> plugins, PlayerAction action, Player player, Block block) {
        return plugins.mayBuild(
                action,
                player,
                block.getWorld().getName(),
                block.getX(),
                block.getY(),
                block.getZ(),
                Materials.spec(block));
    }

    private static String type(ClickType click) {
        return switch (click) {
            case LEFT, RIGHT, SHIFT_LEFT, SHIFT_RIGHT, NUMBER_KEY, DROP ->
                click.name().toLowerCase(Locale.ROOT);
            case CONTROL_DROP -> "drop";
            default -> "other";
        };
    }

    private static BaseComponent text(List<Args> runs) {
        TextComponent message = new TextComponent("");
        for (Args run : runs) {
            TextComponent part = new TextComponent(run.getString("text"));
            if (run.has("color")) part.setColor(ApiVersion.color(run.getString("color")));
            if (run.has("hover"))
                part.setHoverEvent(new HoverEvent(
                        HoverEvent.Action.SHOW_TEXT, new BaseComponent[] {new TextComponent(run.getString("hover"))}));
            if (run.has("click"))
                part.setClickEvent(new ClickEvent(ClickEvent.Action.RUN_COMMAND, run.getString("click")));
            message.addExtra(part);
        }
        return message;
    }
}
