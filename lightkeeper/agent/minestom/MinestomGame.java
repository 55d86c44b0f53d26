package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Game;
import lightkeeper.agent.core.PythonPlugins;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.event.ClickEvent;
import net.kyori.adventure.text.format.NamedTextColor;
import net.kyori.adventure.text.format.TextColor;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandManager;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.command.builder.CommandExecutor;
import net.minestom.server.command.builder.arguments.ArgumentType;
import net.minestom.server.command.builder.suggestion.SuggestionEntry;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Player;
import net.minestom.server.event.Event;
import net.minestom.server.event.EventNode;
import net.minestom.server.event.inventory.InventoryPreClickEvent;
import net.minestom.server.event.player.PlayerBlockBreakEvent;
import net.minestom.server.event.player.PlayerBlockPlaceEvent;
import net.minestom.server.event.player.PlayerChatEvent;
import net.minestom.server.event.player.PlayerDisconnectEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.event.trait.BlockEvent;
import net.minestom.server.event.trait.CancellableEvent;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.inventory.click.Click;
import net.minestom.server.item.ItemStack;

/** Minestom, for Python plugins. */
final class MinestomGame implements Game<Player> {
    private final Worlds worlds;
    /** Each console command has a sender of its own, which collects the reply. */
    private CommandSender console = new Console();

    MinestomGame(Worlds worlds) {
        this.worlds = worlds;
    }

    /** Minestom has no thread that owns the game, and its main thread waits while a tick thread fires an event. */
    @Override
    public boolean mayChange() {
        return true;
    }

    @Override
    public Collection<Player> players() {
        return MinecraftServer.getConnectionManager().getOnlinePlayers();
    }

    @Override
    public UUID id(Player player) {
        return player.getUuid();
    }

    @Override
    public String name(Player player) {
        return player.getUsername();
    }

    @Override
    public String locale(Player player) {
        return player.getLocale().toString();
    }

    @Override
    public boolean permits(Player player, String node) {
        return player.get(PermissionChecker.POINTER)
                .map(checker -> checker.test(node))
                .orElse(false);
    }

    @Override
    public Runnable follow(PythonPlugins<Player> plugins) {
        EventNode<Event> node = cancelUnless(
                InventoryPreClickEvent.class,
                event -> plugins.mayClick(event.getPlayer(), slot(event), type(event.getClick())));
        node.addListener(PlayerSpawnEvent.class, event -> plugins.joined(event.getPlayer()));
        node.addListener(PlayerDisconnectEvent.class, event -> plugins.quit(event.getPlayer()));
        return install(node);
    }

    @Override
    public Runnable listen(PlayerAction action, PythonPlugins<Player> plugins) {
        return install(
                switch (action) {
                    case CHAT ->
                        cancelUnless(
                                PlayerChatEvent.class,
                                event -> plugins.mayChat(event.getPlayer(), event.getRawMessage()));
                    case BREAK ->
                        cancelUnless(
                                PlayerBlockBreakEvent.class,
                                event -> mayBuild(plugins, action, event.getPlayer(), event));
                    case PLACE ->
                        cancelUnless(
                                PlayerBlockPlaceEvent.class,
                                event -> mayBuild(plugins, action, event.getPlayer(), event));
                });
    }

    @Override
    public Runnable addCommand(String name, String permission, PythonPlugins<Player> plugins) {
        CommandManager commands = MinecraftServer.getCommandManager();
        if (commands.commandExists(name))
            throw Refusal.invalid("/" + name + " belongs to a Java plugin. Pick another name.");
        CommandExecutor run = (sender, context) -> {
            if (!(sender instanceof Player)) console = sender;
            plugins.command(sender instanceof Player player ? player : null, context.getInput());
        };
        Command command = new Command(name);
        // Minestom asks with no line when it builds a player's command tree.
        command.setCondition((sender, line) -> line != null
                || permission == null
                || !(sender instanceof Player player)
                || permits(player, permission));
        command.setDefaultExecutor(run);
        command.addSyntax(
                run, ArgumentType.StringArray("arguments").setSuggestionCallback((sender, context, suggestion) -> {
                    // Minestom marks an empty last word with a NUL.
                    plugins.complete(
                                    sender instanceof Player player ? player : null,
                                    suggestion.getInput().replace("\0", ""))
                            .forEach(offer -> suggestion.addEntry(new SuggestionEntry(offer)));
                }));
        commands.register(command);
        players().forEach(Player::refreshCommands);
        return () -> {
            commands.unregister(command);
            players().forEach(Player::refreshCommands);
        };
    }

    @Override
    public void runCommand(Player player, String line) {
        MinecraftServer.getCommandManager().execute(player, line);
    }

    @Override
    public void send(Player player, List<Args> runs) {
        (player == null ? console : player).sendMessage(text(runs));
    }

    @Override
    public void actionBar(Player player, List<Args> runs) {
        player.sendActionBar(text(runs));
    }

    @Override
    public JsonObject inventory(Player player) {
        return Inventories.inventory(player);
    }

    @Override
    public boolean give(Player player, Args item) {
        return player.getInventory().addItemStack(Items.parse(item));
    }

    @Override
    public void setItem(Player player, int slot, Args item) {
        player.getInventory()
                .setItemStack(slot, item == null ? ItemStack.AIR : Inventories.oneStack(Items.parse(item)));
    }

    @Override
    public Object chest(String title, int rows, List<Args> items) {
        Inventory chest = new Inventory(InventoryType.valueOf("CHEST_" + rows + "_ROW"), title);
        for (Args item : items) chest.setItemStack(item.getInt("slot"), Inventories.oneStack(Items.parse(item)));
        return chest;
    }

    @Override
    public void show(Player player, Object chest) {
        if (chest == null) player.closeInventory();
        else player.openInventory((Inventory) chest);
    }

    @Override
    public Object shown(Player player) {
        return player.getOpenInventory();
    }

    private boolean mayBuild(PythonPlugins<Player> plugins, PlayerAction action, Player player, BlockEvent event) {
        Point at = event.getBlockPosition();
        return plugins.mayBuild(
                action,
                player,
                worlds.of(player.getInstance()).name(),
                at.blockX(),
                at.blockY(),
                at.blockZ(),
                Blocks.spec(event.getBlock()));
    }

    private static <E extends CancellableEvent> EventNode<Event> cancelUnless(Class<E> type, Predicate<E> allowed) {
        return EventNode.all("python").addListener(type, event -> event.setCancelled(!allowed.test(event)));
    }

    /** After the Java plugins, and before the agent notes how the event ended. */
    private static Runnable install(EventNode<Event> node) {
        EventNode<Event> root = MinecraftServer.getGlobalEventHandler();
        root.addChild(node.setPriority(Integer.MAX_VALUE - 1));
        return () -> root.removeChild(node);
    }

    /** Minestom counts a player's slots from the hotbar, and after the chest's only if the click touched the chest. */
    private static int slot(InventoryPreClickEvent event) {
        Player player = event.getPlayer();
        if (!(player.getOpenInventory() instanceof Inventory chest)) return event.getSlot();
        int size = chest.getSize();
        List<Integer> slots = event.getClick() instanceof Click.Drag drag ? drag.slots() : List.of(event.getSlot());
        return slots.stream()
                .mapToInt(slot -> event.getInventory() == chest || slot < 0 ? slot : size + Inventories.belowMenu(slot))
                .min()
                .orElse(event.getSlot());
    }

    private static String type(Click click) {
        return switch (click) {
            case Click.Left unused -> "left";
            case Click.Right unused -> "right";
            case Click.LeftShift unused -> "shift_left";
            case Click.RightShift unused -> "shift_right";
            case Click.HotbarSwap unused -> "number_key";
            case Click.DropSlot unused -> "drop";
            case Click.Drag unused -> "drag";
            default -> "other";
        };
    }

    private static Component text(List<Args> runs) {
        return Component.empty().children(runs.stream().map(MinestomGame::run).toList());
    }

    private static Component run(Args run) {
        Component text = Component.text(run.getString("text"));
        if (run.has("color"))
            text = text.color(
                    NamedTextColor.NAMES.keys().contains(run.getString("color"))
                            ? NamedTextColor.NAMES.value(run.getString("color"))
                            : TextColor.fromHexString(run.getString("color")));
        if (run.has("hover")) text = text.hoverEvent(Component.text(run.getString("hover")));
        if (run.has("click")) text = text.clickEvent(ClickEvent.runCommand(run.getString("click")));
        return text;
    }
}
