package lightkeeper.agent.bukkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Pacer;
import lightkeeper.agent.core.Roster;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.OfflinePlayer;
import org.bukkit.World;
import org.bukkit.entity.Player;
import org.bukkit.event.player.AsyncPlayerPreLoginEvent;
import org.bukkit.event.player.PlayerJoinEvent;
import org.bukkit.event.player.PlayerLoginEvent;
import org.bukkit.permissions.PermissionAttachment;

/** Sets up each joining bot as its test asked, keeps its permissions, and cleans up when it leaves. */
final class Logins {
    /** Where a level keeps a player's files, before 26.1 and since. */
    private static final List<String> SAVED_FILES = List.of(
            "playerdata/%s.dat",
            "playerdata/%s.dat_old",
            "stats/%s.json",
            "advancements/%s.json",
            "players/data/%s.dat",
            "players/data/%s.dat_old",
            "players/stats/%s.json",
            "players/advancements/%s.json");

    private final Agent agent;
    private final Pacer pacer;
    private final Listeners listeners;
    private final Map<String, PermissionAttachment> attachments = new HashMap<>();
    /** A plugin may have changed these at pre-login. */
    private final Map<String, UUID> uniqueIds = new HashMap<>();

    private boolean watchesLoginEvent;

    Logins(Agent agent, Pacer pacer, Listeners listeners) {
        this.agent = agent;
        this.pacer = pacer;
        this.listeners = listeners;
        SpawnPlace.listen(listeners, this::place);
        listeners.last(AsyncPlayerPreLoginEvent.class, event -> pacer.resume());
        listeners.first(PlayerJoinEvent.class, event -> join(event.getPlayer()));
        agent.handleVoid("bot.expect", args -> args.getObjects("bots").forEach(this::expect));
        agent.handle("bot.gone", this::gone);
    }

    /** Makes a bot's attachment say what the roster says. */
    void applyPermissions(Player player, Roster.Bot bot) {
        PermissionAttachment attachment = player.addAttachment(listeners.plugin());
        bot.permissions.forEach(attachment::setPermission);
        PermissionAttachment previous = attachments.put(bot.name(), attachment);
        if (previous != null && previous.getPermissible() == attachment.getPermissible()) previous.remove();
    }

    private void expect(Args spec) {
        if (spec.has("world")) Worlds.get(spec);
        watchLoginEvent();
        agent.roster.expect(spec);
        pacer.poll(() -> !agent.roster.hasArrivals());
    }

    /** Only if a plugin does, because on Paper any listener to this event turns off returning to configuration. */
    @SuppressWarnings("deprecation")
    private void watchLoginEvent() {
        if (watchesLoginEvent || PlayerLoginEvent.getHandlerList().getRegisteredListeners().length == 0) return;
        watchesLoginEvent = true;
        listeners.inFront(PlayerLoginEvent.class, event -> {
            Roster.Bot bot = agent.roster.arriving(event.getPlayer().getName());
            if (bot != null) grant(event.getPlayer(), bot);
        });
    }

    private void grant(Player player, Roster.Bot bot) {
        uniqueIds.put(bot.name(), player.getUniqueId());
        if (bot.spec.getBoolean("op")) player.setOp(true);
        applyPermissions(player, bot);
    }

    /** A bot's name without the suffix that tells a second bot of one login apart. */
    static String login(String bot) {
        return bot.split("#")[0];
    }

    static UUID offlineId(String login) {
        return UUID.nameUUIDFromBytes(("OfflinePlayer:" + login).getBytes(StandardCharsets.UTF_8));
    }

    /** Where an arriving bot asked to be, or null to leave it to the server. Any thread may ask. */
    private Location place(String name) {
        pacer.resume();
        Roster.Bot bot = agent.roster.arriving(name);
        Args spec = bot == null ? null : bot.spec;
        if (spec == null || !spec.has("world") && !spec.has("at")) return null;
        World world = spec.has("world") ? Worlds.get(spec) : Worlds.main();
        return spec.has("at") ? Worlds.location(world, spec, "at") : Worlds.spawn(world);
    }

    private void join(Player player) {
        pacer.flush();
        Roster.Bot bot = agent.roster.admit(player.getName(), player.getName());
        if (bot == null) {
            // A bot that comes back from configuration joins again, but as it was.
            Roster.Bot returning = agent.roster.of(player.getName());
            if (returning != null) applyPermissions(player, returning);
            return;
        }
        grant(player, bot);
        Args spec = bot.spec;
        ApiVersion.refreshCommands(player);
        player.setInvulnerable(!spec.getBoolean("vulnerable"));
        if (spec.has("health")) Players.setHealth(player, spec.getDouble("health"));
    }

    private CompletableFuture<?> gone(Args args) {
        List<String> names = args.getStrings("names");
        CompletableFuture<Void> left = agent.clock.until(() -> names.stream().allMatch(this::hasLeft));
        pacer.poll(left::isDone);
        return left.thenRun(() -> {
            for (String name : names) {
                agent.roster.forget(name);

                attachments.remove(name);
                if (args.getBoolean("forget"))
                    forget(Objects.requireNonNullElse(uniqueIds.remove(name), offlineId(login(name))));
            }
        });
    }

    /** The player who has its login may by now be another bot. */
    private boolean hasLeft(String name) {
        Roster.Bot holder = agent.roster.of(login(name));
        return Players.find(name) == null || holder != null && !holder.name().equals(name);
    }

    private static void forget(UUID id) {
        for (OfflinePlayer operator : Bukkit.getOperators()) {
            if (operator.getUniqueId().equals(id)) operator.setOp(false);
        }
        Path level = Bukkit.getWorldContainer().toPath().resolve(Worlds.main().getName());
        try {
            for (String file : SAVED_FILES) Files.deleteIfExists(level.resolve(file.formatted(id)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
