package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import lightkeeper.agent.core.Game.PlayerAction;

/** Stands in for the test process's Python plugins, from the first one's load to the last one's unload. */
public final class PythonPlugins<P> {
    /** Far from overflowing when it is added to System.nanoTime(). */
    private static final long NO_LIMIT = Long.MAX_VALUE / 4;

    private final Agent agent;
    private final Game<P> game;
    private final Conversation conversation;
    private final Runnable stopFollowing;
    /** Kept here, because servers differ in whether they list a player during the join and the quit. */
    private final Map<UUID, P> online = Collections.synchronizedMap(new LinkedHashMap<>());

    private final Map<UUID, Object> chests = new ConcurrentHashMap<>();
    private final Map<String, Runnable> commands = new HashMap<>();
    private final Map<PlayerAction, Runnable> listeners = new EnumMap<>(PlayerAction.class);
    private volatile List<String> wanted = List.of();
    private volatile long due = Long.MAX_VALUE;

    private PythonPlugins(Agent agent, Game<P> game, Args options) {
        this.agent = agent;
        this.game = game;
        long timeout =
                options.has("timeout") ? (long) Math.min(options.getDouble("timeout") * 1e9, NO_LIMIT) : NO_LIMIT;
        conversation = new Conversation(agent, timeout, this::returned, tick -> due = Math.min(due, tick));
        for (P player : game.players()) online.put(game.id(player), player);
        stopFollowing = game.follow(this);
    }

    /** Serves "platform.attach". Until then, nothing here is loaded or listens. */
    public static <P> void attach(Agent agent, Game<P> game, Args options) {
        PythonPlugins<P> plugins = new PythonPlugins<>(agent, game, options);
        plugins.serve();
        agent.pluginMessages = plugins.conversation::receive;
        agent.clock.eachTick = plugins::tick;
    }

    public void joined(P player) {
        if (online.put(game.id(player), player) == null && wanted.contains("join")) call("join", player);
    }

    public void quit(P player) {
        if (!online.remove(game.id(player), player)) return;
        if (chests.remove(game.id(player)) != null || wanted.contains("quit")) call("quit", player);
    }

    public boolean mayChat(P player, String message) {
        return !isCancelled(call("chat", player, "message", message));
    }

    /** {@code block} is a block spec with all its properties. */
    public boolean mayBuild(PlayerAction action, P player, String world, int x, int y, int z, String block) {
        return !isCancelled(call(kind(action), player, "world", world, "pos", Json.array(x, y, z), "block", block));
    }

    /** {@code slot} is the protocol's, and {@code click} a value of Python's ClickType. */
    public boolean mayClick(P player, int slot, String click) {
        Object chest = chests.get(game.id(player));
        if (chest == null || !chest.equals(game.shown(player)) || !wanted.contains("click")) return true;
        // A click whose handler closed or replaced the menu would move items in a chest that nobody guards.
        return !isCancelled(call("click", player, "slot", slot, "click", click)) && chest.equals(game.shown(player));
    }

    /** A null player is the console. The line has no slash. */
    public void command(P player, String line) {
        call("command", player, "line", line);
    }

    public List<String> complete(P player, String line) {
        Args answer = call("complete", player, "line", line);
        return answer.has("result") ? answer.getStrings("result") : List.of();
    }

    private void serve() {
        agent.handleVoid("platform.enter", args -> call("enter", null));
        agent.handleVoid("platform.detach", args -> detach());
        agent.handle(
                "platform.players",
                args -> new ArrayList<>(online.values())
                        .stream().map(this::profile).toList());
        agent.handle(
                "platform.permits", args -> find(args) != null && game.permits(find(args), args.getString("node")));
        agent.handle("platform.locale", args -> find(args) == null ? null : game.locale(find(args)));
        agent.handleVoid(
                "platform.add_command",
                args -> commands.put(
                        args.getString("name"),
                        game.addCommand(
                                args.getString("name"),
                                args.has("permission") ? args.getString("permission") : null,
                                this)));
        agent.handleVoid(
                "platform.remove_command",
                args -> commands.remove(args.getString("name")).run());
        agent.handleVoid(
                "platform.run_command",
                args -> ifOnline(args, player -> game.runCommand(player, args.getString("line"))));
        agent.handleVoid("platform.send", args -> {
            if (args.has("player")) ifOnline(args, player -> game.send(player, args.getObjects("runs")));
            else game.send(null, args.getObjects("runs"));
        });
        agent.handleVoid(
                "platform.action_bar",
                args -> ifOnline(args, player -> game.actionBar(player, args.getObjects("runs"))));
        agent.handle("platform.inventory", args -> game.inventory(get(args)));
        agent.handle("platform.give", args -> game.give(get(args), args.getObject("item")));
        agent.handleVoid(
                "platform.set_item",
                args -> game.setItem(get(args), args.getInt("slot"), args.has("item") ? args.getObject("item") : null));
        agent.handleVoid("platform.open_menu", args -> {
            Object chest = game.chest(args.getString("title"), args.getInt("rows"), args.getObjects("items"));
            chests.put(game.id(get(args)), chest);
            game.show(get(args), chest);
        });
        agent.handleVoid("platform.close_menu", args -> ifOnline(args, this::closeMenu));
    }

    /**
     * Closed menus are found by looking. Not every server has an event for a replaced one, and none lets a handler of
     * that event open the next.
     */
    private void tick() {
        if (conversation.isPaused()) return;
        chests.forEach((id, chest) -> {
            P player = online.get(id);
            if (player != null && !chest.equals(game.shown(player)) && chests.remove(id, chest)) call("close", player);
        });
        if (agent.clock.now() >= due) call("wake", null);
    }

    private Args call(String kind, P player, Object... fields) {
        JsonObject call = Json.object(fields);
        call.addProperty("kind", kind);
        call.add("player", player == null ? null : profile(player));
        if (game.mayChange()) return conversation.call(call);
        return CompletableFuture.supplyAsync(() -> conversation.call(call), agent::submit)
                .join();
    }

    /** Each return says what Python listens to by then, and when its next task is due. */
    private void returned(Args message) {
        wanted = message.getStrings("listening");
        due = message.has("due") ? message.getLong("due") : Long.MAX_VALUE;
        for (PlayerAction action : PlayerAction.values()) {
            if (wanted.contains(kind(action))) listeners.computeIfAbsent(action, unused -> game.listen(action, this));
            else if (listeners.containsKey(action)) listeners.remove(action).run();
        }
    }

    private void detach() {
        conversation.pause(true);
        agent.clock.eachTick = null;
        stopFollowing.run();
        listeners.values().forEach(Runnable::run);
        commands.values().forEach(Runnable::run);
        listeners.clear();
        commands.clear();
        new ArrayList<>(online.values()).forEach(this::closeMenu);
    }

    private void closeMenu(P player) {
        Object chest = chests.remove(game.id(player));
        if (chest != null && chest.equals(game.shown(player))) game.show(player, null);
    }

    private JsonObject profile(P player) {
        return Json.object("name", game.name(player), "uuid", game.id(player));
    }

    private P find(Args args) {
        return online.get(UUID.fromString(args.getObject("player").getString("uuid")));
    }

    private P get(Args args) {
        P player = find(args);
        if (player == null) throw Refusal.offline(args.getObject("player").getString("name"));
        return player;
    }

    private void ifOnline(Args args, Consumer<P> action) {
        P player = find(args);
        if (player != null) action.accept(player);
    }

    private static boolean isCancelled(Args answer) {
        return answer.has("result") && !answer.getBoolean("result");
    }

    private static String kind(PlayerAction action) {
        return action.name().toLowerCase(Locale.ROOT);
    }
}
