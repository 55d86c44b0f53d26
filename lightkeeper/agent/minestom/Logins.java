package lightkeeper.agent.minestom;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Refusal;
import lightkeeper.agent.core.Roster;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.event.player.AsyncPlayerPreLoginEvent;
import net.minestom.server.event.player.PlayerPacketEvent;
import net.minestom.server.event.player.PlayerSpawnEvent;
import net.minestom.server.listener.PlayPingListener;
import net.minestom.server.listener.manager.PacketListenerManager;
import net.minestom.server.listener.preplay.LoginListener;
import net.minestom.server.network.packet.client.common.ClientPingRequestPacket;
import net.minestom.server.network.packet.client.common.ClientPluginMessagePacket;
import net.minestom.server.network.packet.client.configuration.ClientFinishConfigurationPacket;
import net.minestom.server.network.player.PlayerSocketConnection;

/** Sets up each joining bot as its test asked, and cleans up when it leaves. */
final class Logins {
    private final Ticker ticker;
    private final Agent agent;
    private final Worlds worlds;
    private final Map<String, Player> players = new ConcurrentHashMap<>();
    private final Crowd crowd = new Crowd();

    Logins(Ticker ticker, Events events, Worlds worlds) {
        this.ticker = ticker;
        this.agent = ticker.agent;
        this.worlds = worlds;
        events.first(AsyncPlayerPreLoginEvent.class, this::preLogin);
        events.last(AsyncPlayerPreLoginEvent.class, this::preLogin);
        events.first(AsyncPlayerConfigurationEvent.class, this::beforeConfiguration);
        events.last(AsyncPlayerConfigurationEvent.class, event -> worlds.afterConfiguration(event, joinSpec(event)));
        events.first(PlayerSpawnEvent.class, this::spawn);
        events.first(PlayerPacketEvent.class, this::takeMarker);

        PacketListenerManager packets = MinecraftServer.getPacketListenerManager();
        packets.setConfigurationListener(
                ClientFinishConfigurationPacket.class,
                (packet, player) -> agent.submit(() -> {
                    // A bot can finish within one tick, and Minestom would then spawn it before reading its locale.
                    player.interpretPacketQueue();
                    LoginListener.finishConfigListener(packet, player);
                    ticker.requestTick();
                }));
        packets.setPlayListener(ClientPingRequestPacket.class, (packet, player) -> {
            // Bots ping while ticks are held, when nothing else would wake a writer.
            PlayPingListener.requestListener(packet, player);
            ticker.wakeWriters();
        });
        agent.handleVoid("bot.expect", args -> {
            List<Args> specs = args.getObjects("bots");
            specs.forEach(this::expect);
            crowd.resize(players.values(), players.size() + specs.size());
        });
        agent.handle("bot.gone", this::gone);
    }

    /** The bot that a request names. */
    Player player(Args args) {
        Player player = players.get(args.getString("name"));
        if (player == null || !player.isOnline() || player.getInstance() == null)
            throw Refusal.offline(args.getString("name"));
        return player;
    }

    /** Minestom ties invulnerability to the game mode, so this follows each change of that. */
    void applyInvulnerability(Player player) {
        Roster.Bot bot = agent.roster.of(player);
        if (bot != null && !bot.spec.getBoolean("vulnerable")) player.setInvulnerable(true);
    }

    static void setHealth(Player player, double health) {
        player.setHealth((float) Math.min(health, player.getAttributeValue(Attribute.MAX_HEALTH)));
    }

    private void expect(Args spec) {
        World world = spec.has("world") ? worlds.get(spec) : worlds.main();
        if (world != null) world.loadAround(spec.has("at") ? World.point(spec, "at") : world.spawn());
        agent.roster.expect(spec);
    }

    private void preLogin(AsyncPlayerPreLoginEvent event) {
        if (!(event.getConnection() instanceof PlayerSocketConnection connection)) return;
        // Minestom stores the profile only after it has sent the login's success, which a bot can answer first.
        connection.UNSAFE_setProfile(event.getGameProfile());
        ticker.track(connection);
    }

    private void beforeConfiguration(AsyncPlayerConfigurationEvent event) {
        Player player = event.getPlayer();
        Roster.Bot bot = event.isFirstConfig() ? agent.roster.admit(player.getUsername(), player) : null;
        if (bot != null) {
            players.put(bot.name(), player);
            crowd.add(player);
            if (bot.spec.getBoolean("op")) player.setPermissionLevel(Players.OP_LEVEL);
        }
        BotPlayer.extend(player, ticker);
        worlds.beforeConfiguration(event, joinSpec(event));
    }

    /** How a test asked this player to join. It is null for a player who is no bot, or who has joined already. */
    private Args joinSpec(AsyncPlayerConfigurationEvent event) {
        Roster.Bot bot = agent.roster.of(event.getPlayer());
        return bot == null || !event.isFirstConfig() ? null : bot.spec;
    }

    private void spawn(PlayerSpawnEvent event) {
        Roster.Bot bot = agent.roster.of(event.getPlayer());
        if (bot == null || !event.isFirstSpawn()) return;
        applyInvulnerability(event.getPlayer());
        if (bot.spec.has("health")) setHealth(event.getPlayer(), bot.spec.getDouble("health"));
    }

    /** Taken before any plugin can cancel it, and hidden from them because no player would send it. */
    private void takeMarker(PlayerPacketEvent event) {
        if (event.getPacket() instanceof ClientPluginMessagePacket message
                && message.channel().equals(Barrier.CHANNEL)) {
            event.setCancelled(true);
            agent.barrier.receive(event.getPlayer().getUsername(), message.data());
        }
    }

    private CompletableFuture<?> gone(Args args) {
        List<String> names = args.getStrings("names");
        names.forEach(agent.roster::forget);
        List<Player> leaving = names.stream()
                .map(players::remove)
                .filter(Objects::nonNull)
                .filter(Logins::isStillPresent)
                .toList();
        crowd.resize(players.values(), players.size());
        if (leaving.isEmpty()) return CompletableFuture.completedFuture(null);
        Thread.startVirtualThread(() -> {
            try {
                for (Player player : leaving)
                    ((PlayerSocketConnection) player.getPlayerConnection())
                            .readThread()
                            .join();
            } catch (InterruptedException e) {
                return;
            }
            ticker.requestTick();
        });
        return agent.clock.until(() -> leaving.stream().noneMatch(Logins::isStillPresent));
    }

    private static boolean isStillPresent(Player player) {
        return player.isOnline() || (player.getInstance() != null && !player.isRemoved());
    }
}
