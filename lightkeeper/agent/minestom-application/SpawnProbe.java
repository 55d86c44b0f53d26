package lightkeeper.agent.minestom;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import net.minestom.server.MinecraftServer;
import net.minestom.server.entity.Player;
import net.minestom.server.event.EventDispatcher;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.network.ConnectionManager;
import net.minestom.server.network.packet.server.SendablePacket;
import net.minestom.server.network.player.GameProfile;
import net.minestom.server.network.player.PlayerConnection;

/** A connection with no socket. Its player leaves once the application has chosen where it would spawn. */
final class SpawnProbe extends PlayerConnection {
    static final String NAME = "lk_spawn_probe";

    private SpawnProbe() {}

    /** Takes such a player through the login's events. Like a real login, it must run on a virtual thread. */
    static void configure() {
        ConnectionManager connections = MinecraftServer.getConnectionManager();
        SpawnProbe connection = new SpawnProbe();
        UUID id = UUID.nameUUIDFromBytes(("OfflinePlayer:" + NAME).getBytes(StandardCharsets.UTF_8));
        GameProfile profile = connections.transitionLoginToConfig(connection, new GameProfile(id, NAME));
        if (!connection.isOnline()) return;
        Player player = connections.createPlayer(connection, profile);
        EventDispatcher.call(new AsyncPlayerConfigurationEvent(player, true));
        if (connection.isOnline()) connection.disconnect();
    }

    @Override
    public void sendPacket(SendablePacket packet) {}

    @Override
    public SocketAddress getRemoteAddress() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    }
}
