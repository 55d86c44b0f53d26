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
import java.util.concurrent.ConcurrentHashMap;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Roster;
import org.bukkit.Bukkit;
import org.bukkit.Location;
import org.bukkit.OfflinePlayer;
import org.bukkit.World;
import org.bukkit.entity.Player;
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
    private final Listeners listeners;
    private final Map<String, PermissionAttachment> attachments = new HashMap<>();
    /** Announced bots that have not joined yet. One that comes back from configuration joins again, but as it was. */
    private final Map<String, Args> arriving = new ConcurrentHashMap<>();

    private boolean watchesLoginEvent;

    Logins(Agent agent, Listeners listeners) {
        this.agent = agent;
        this.listeners = listeners;
        SpawnPlace.listen(listeners, this::place);
        listeners.first(PlayerJoinEvent.class, event -> join(event.getPlayer()));
        agent.handleVoid("bot.expect", args -> args.getObjects("bots").forEach(this::expect));
        agent.handle("bot.gone", this::gone);
    }

    /** Makes a bot's attachment say what the roster says. */
    void applyPermissions(Player player) {
        Roster.Bot bot = agent.roster.find(player.getName());
        if (bot == null) return;
        PermissionAttachment attachment = player.addAttachment(listeners.plugin());
        bot.permissions.forEach(attachment::setPermission);
        PermissionAttachment previous = attachments.put(player.getName(), attachment);
        if (previous != null && previous.getPermissible() == attachment.getPermissible()) previous.remove();
    }

    private void expect(Args spec) {
        if (spec.has("world")) Worlds.get(spec);
        watchLoginEvent();
        agent.roster.expect(spec);
        arriving.put(spec.getString("name"), spec);
    }

    /** Only if a plugin does, because on Paper any listener to this event turns off returning to configuration. */
    @SuppressWarnings("deprecation")
    private void watchLoginEvent() {
        if (watchesLoginEvent || PlayerLoginEvent.getHandlerList().getRegisteredListeners().length == 0) return;
        watchesLoginEvent = true;
        listeners.inFront(PlayerLoginEvent.class, event -> applyPermissions(event.getPlayer()));
    }

    /** Where an arriving bot asked to be, or null to leave it to the server. Any thread may ask. */
    private Location place(String name) {
        Args spec = arriving.get(name);
        if (spec == null || !spec.has("world") && !spec.has("at")) return null;
        World world = spec.has("world") ? Worlds.get(spec) : Worlds.main();
        return spec.has("at") ? Worlds.location(world, spec, "at") : Worlds.spawn(world);
    }

    private void join(Player player) {
        applyPermissions(player);
        Args spec = arriving.remove(player.getName());
        if (spec == null) return;
        ApiVersion.refreshCommands(player);
        player.setInvulnerable(!spec.getBoolean("vulnerable"));
        if (spec.has("health")) Players.setHealth(player, spec.getDouble("health"));
    }

    private CompletableFuture<?> gone(Args args) {
        List<String> names = args.getStrings("names");
        return agent.clock
                .until(() -> names.stream().map(Bukkit::getPlayerExact).allMatch(Objects::isNull))
                .thenRun(() -> {
                    for (String name : names) {
                        agent.roster.forget(name);
                        arriving.remove(name);
                        attachments.remove(name);
                        if (args.getBoolean("forget")) forget(name);
                    }
                });
    }

    private static void forget(String name) {
        UUID id = UUID.nameUUIDFromBytes(("OfflinePlayer:" + name).getBytes(StandardCharsets.UTF_8));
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
