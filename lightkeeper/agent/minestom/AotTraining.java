package lightkeeper.agent.minestom;

import static net.minestom.server.network.ConnectionState.CONFIGURATION;
import static net.minestom.server.network.ConnectionState.HANDSHAKE;
import static net.minestom.server.network.ConnectionState.LOGIN;
import static net.minestom.server.network.ConnectionState.PLAY;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Barrier;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.instrument.CallSiteTransformer;
import lightkeeper.agent.instrument.UserCode;
import net.kyori.adventure.text.Component;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.Player;
import net.minestom.server.inventory.Inventory;
import net.minestom.server.inventory.InventoryType;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.Material;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.network.packet.PacketWriting;
import net.minestom.server.network.packet.client.ClientPacket;
import net.minestom.server.network.packet.client.common.ClientPluginMessagePacket;
import net.minestom.server.network.packet.client.common.ClientSettingsPacket;
import net.minestom.server.network.packet.client.configuration.ClientFinishConfigurationPacket;
import net.minestom.server.network.packet.client.configuration.ClientSelectKnownPacksPacket;
import net.minestom.server.network.packet.client.handshake.ClientHandshakePacket;
import net.minestom.server.network.packet.client.handshake.ClientHandshakePacket.Intent;
import net.minestom.server.network.packet.client.login.ClientLoginAcknowledgedPacket;
import net.minestom.server.network.packet.client.login.ClientLoginStartPacket;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket;
import net.minestom.server.network.packet.client.play.ClientClickWindowPacket.ClickType;
import net.minestom.server.network.packet.client.play.ClientCommandChatPacket;
import net.minestom.server.network.packet.server.common.PluginMessagePacket;
import net.minestom.server.network.packet.server.configuration.FinishConfigurationPacket;
import net.minestom.server.network.packet.server.configuration.SelectKnownPacksPacket;
import net.minestom.server.network.packet.server.configuration.UpdateEnabledFeaturesPacket;
import net.minestom.server.network.packet.server.login.LoginSuccessPacket;
import net.minestom.server.network.packet.server.play.JoinGamePacket;
import net.minestom.server.network.player.ClientSettings;

/**
 * Plays typical tests with no test process, and stops the server. The JDK keeps the classes that this loads, and what
 * it learns of the hot methods, in the AOT cache of later starts.
 */
final class AotTraining {
    private static final int TESTS = 300;
    private static final int TIMEOUT_MILLIS = 30_000;

    private final Agent agent;
    private final Gson gson = new Gson();
    private final Inventory menu = new Inventory(InventoryType.CHEST_1_ROW, "Menu");
    private DataInputStream in;
    private OutputStream out;

    private AotTraining(Agent agent) {
        this.agent = agent;
    }

    static void begin(Agent agent) {
        AotTraining training = new AotTraining(agent);
        training.install();
        Thread.ofPlatform().daemon().start(() -> {
            try {
                training.rewriteAClass();
                for (int test = 0; test < TESTS; test++) training.play("bot" + test);
                agent.submit(MinecraftServer::stopCleanly);
            } catch (IOException e) {
                System.exit(1);
            }
        });
    }

    private void install() {
        menu.addItemStack(ItemStack.of(Material.STONE)
                .withCustomName(Component.text("Item"))
                .withLore(Component.text("Lore")));
        Command command = new Command("menu");
        command.setDefaultExecutor((sender, context) -> {
            sender.sendMessage("Message");
            ((Player) sender).openInventory(menu);
        });
        MinecraftServer.getCommandManager().register(command);
        request("configure", "sprint", "all", "watched_bots", 1);
    }

    /** A training run cannot have a -javaagent, so this loads the classes with which that rewrites a plugin. */
    private void rewriteAClass() throws IOException {
        try (InputStream file = Ticker.class.getResourceAsStream("Ticker.class")) {
            CallSiteTransformer.rewrite(file.readAllBytes());
        }
        UserCode.includes(Ticker.class);
        request("seed", "seed", 1);
    }

    private void play(String name) throws IOException {
        request(
                "bot.expect",
                "bots",
                List.of(Json.object("name", name, "permissions", List.of(), "vulnerable", false)));
        int port = MinecraftServer.getServer().getPort();
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(TIMEOUT_MILLIS);
            in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            out = socket.getOutputStream();
            write(HANDSHAKE, new ClientHandshakePacket(MinecraftServer.PROTOCOL_VERSION, "", port, Intent.LOGIN));
            write(LOGIN, new ClientLoginStartPacket(name, UUID.randomUUID()));
            await(LOGIN, LoginSuccessPacket.class);
            write(LOGIN, new ClientLoginAcknowledgedPacket());
            await(CONFIGURATION, UpdateEnabledFeaturesPacket.class);
            write(CONFIGURATION, new ClientSettingsPacket(ClientSettings.DEFAULT));
            write(CONFIGURATION, new ClientSelectKnownPacksPacket(List.of(SelectKnownPacksPacket.MINECRAFT_CORE)));
            await(CONFIGURATION, FinishConfigurationPacket.class);
            write(CONFIGURATION, new ClientFinishConfigurationPacket());
            await(PLAY, JoinGamePacket.class);
            act(new ClientCommandChatPacket("menu"));
            for (String read : List.of("bot.menu", "bot.inventory", "bot.read", "errors.flush"))
                request(read, "name", name);
            act(new ClientClickWindowPacket(
                    menu.getWindowId(), -1, (short) 1, (byte) 0, ClickType.PICKUP, Map.of(), ItemStack.Hash.AIR));
            socket.shutdownOutput();
            request("bot.gone", "names", List.of(name));
            in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private void request(String operation, Object... namesAndValues) {
        JsonObject request = Json.object(namesAndValues);
        request.addProperty("id", 0);
        request.addProperty("op", operation);
        agent.receive(gson.fromJson(request.toString(), JsonObject.class));
    }

    private void act(ClientPacket packet) throws IOException {
        write(PLAY, packet);
        write(PLAY, new ClientPluginMessagePacket(Barrier.CHANNEL, "1 1 action".getBytes(StandardCharsets.US_ASCII)));
        await(PLAY, PluginMessagePacket.class);
    }

    private void write(ConnectionState state, ClientPacket packet) throws IOException {
        out.write(NetworkBuffer.makeArray(
                buffer -> PacketWriting.writeFramedPacket(buffer, state, packet, 0), MinecraftServer.process()));
    }

    private void await(ConnectionState state, Class<?> packet) throws IOException {
        int id = PacketVanilla.SERVER_PACKET_PARSER
                .stateRegistry(state)
                .packetInfo(packet)
                .id();
        byte[] frame;
        do {
            int length = 0;
            for (int shift = 0, part = 0x80; part >= 0x80; shift += 7) {
                part = in.readUnsignedByte();
                length |= (part & 0x7f) << shift;
            }
            frame = in.readNBytes(length);
        } while (frame[0] != id);
    }
}
