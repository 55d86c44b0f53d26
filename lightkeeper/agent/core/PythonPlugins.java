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
import lightkeeper.agent.core.Game.Deed;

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
    private final Map<Deed, Runnable> listeners = new EnumMap<>(Deed.class);
    private volatile List<String> wanted = List.of();
    private volatile long due = Long.MAX_VALUE;

    private PythonPlugins(Agent agent, Game<P> game, Args options) {
        this.agent = agent;
        this.game = game;
        long patience = options.has("patience") ? (long) Math.min(options.number("patience") * 1e9, NO_LIMIT) : NO_LIMIT;
        conversation = new Conversation(agent, patience, this::returned, tick -> due = Math.min(due, tick));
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
        return !vetoed(call("chat", player, "message", message));
    }

    /** {@code block} is a block spec with all its properties. */
    public boolean mayBuild(Deed deed, P player, String world, int x, int y, int z, String block) {
        return !vetoed(call(kind(deed), player, "world", world, "pos", Json.array(x, y, z), "block", block));
    }

    /** {@code slot} is the protocol's, and {@code click} a value of Python's ClickType. */
    public boolean mayClick(P player, int slot, String click) {
        Object chest = chests.get(game.id(player));
        if (chest == null || !chest.equals(game.shown(player)) || !wanted.contains("click")) return true;
        // A click whose handler closed or replaced the menu would move items in a chest that nobody guards.
        return !vetoed(call("click", player, "slot", slot, "click", click)) && chest.equals(game.shown(player));
    }

    /** A null player is the console. The line has no slash. */
    public void command(P player, String line) {
        call("command", player, "line", line);
    }

    public List<String> complete(P player, String line) {
        Args answer = call("complete", player, "line", line);
        return answer.has("result") ? answer.texts("result") : List.of();
    }

    private void serve() {
        agent.act("platform.enter", args -> call("enter", null));
        agent.act("platform.detach", args -> detach());
        agent.answer("platform.players", args -> new ArrayList<>(online.values()).stream().map(this::profile).toList());
        agent.answer("platform.permits", args -> find(args) != null && game.permits(find(args), args.text("node")));
        agent.answer("platform.locale", args -> find(args) == null ? null : game.locale(find(args)));
        agent.act("platform.add_command", args -> commands.put(args.text("name"),
            game.addCommand(args.text("name"), args.has("permission") ? args.text("permission") : null, this)));
        agent.act("platform.remove_command", args -> commands.remove(args.text("name")).run());
        agent.act("platform.run_command", args -> ifOnline(args, player -> game.runCommand(player, args.text("line"))));
        agent.act("platform.send", args -> {
            if (args.has("player")) ifOnline(args, player -> game.send(player, args.objects("runs")));
            else game.send(null, args.objects("runs"));
        });
        agent.act("platform.action_bar", args -> ifOnline(args, player -> game.actionBar(player, args.objects("runs"))));
        agent.answer("platform.inventory", args -> game.inventory(get(args)));
        agent.answer("platform.give", args -> game.give(get(args), args.object("item")));
        agent.act("platform.set_item", args -> game.setItem(get(args), args.whole("slot"), args.has("item") ? args.object("item") : null));
        agent.act("platform.open_menu", args -> {
            Object chest = game.chest(args.text("title"), args.whole("rows"), args.objects("items"));
            chests.put(game.id(get(args)), chest);
            game.show(get(args), chest);
        });
        agent.act("platform.close_menu", args -> ifOnline(args, this::closeMenu));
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
        return CompletableFuture.supplyAsync(() -> conversation.call(call), agent::submit).join();
    }

    /** Each return says what Python listens to by then, and when its next task is due. */
    private void returned(Args message) {
        wanted = message.texts("listening");
        due = message.has("due") ? message.wide("due") : Long.MAX_VALUE;
        for (Deed deed : Deed.values()) {
            if (wanted.contains(kind(deed))) listeners.computeIfAbsent(deed, unused -> game.listen(deed, this));
            else if (listeners.containsKey(deed)) listeners.remove(deed).run();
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
        return online.get(UUID.fromString(args.object("player").text("uuid")));
    }

    private P get(Args args) {
        P player = find(args);
        if (player == null) throw Refusal.offline(args.object("player").text("name"));
        return player;
    }

    private void ifOnline(Args args, Consumer<P> action) {
        P player = find(args);
        if (player != null) action.accept(player);
    }

    private static boolean vetoed(Args answer) {
        return answer.has("result") && !answer.flag("result");
    }

    private static String kind(Deed deed) {
        return deed.name().toLowerCase(Locale.ROOT);
    }
}
