package lightkeeper.agent.minestom;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Json;
import net.kyori.adventure.permission.PermissionChecker;
import net.kyori.adventure.pointer.Pointers;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.util.TriState;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.ConsoleSender;
import net.minestom.server.command.builder.CommandResult;
import org.slf4j.LoggerFactory;

/** Runs commands from the test process and from standard input. It has every permission, and knows "stop". */
final class Console extends ConsoleSender {
    private final JsonArray output = new JsonArray();

    static void serve(Agent agent) {
        agent.handle("server.command", args -> run(args.getString("command")));
        agent.handleVoid("server.stop", args -> stop());
    }

    static void readStandardInput(Agent agent) {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Thread.ofPlatform()
                .daemon()
                .name("Console")
                .start(() -> input.lines()
                        .forEach(line -> agent.submit(() -> {
                            if (line.strip().equals("stop")) stop();
                            else run(line);
                        })));
    }

    /** Minestom lets a shutdown task's exception through, and skips the rest of its stop. */
    private static void stop() {
        try {
            MinecraftServer.stopCleanly();
        } catch (Throwable failure) {
            MinecraftServer.getExceptionManager().handleException(failure);
        }
    }

    /** The reply's list of lines stays live, so that it also holds what is sent before the barrier ends. */
    private static JsonObject run(String command) {
        Console sender = new Console();
        CommandResult.Type result =
                MinecraftServer.getCommandManager().execute(sender, command).getType();
        if (result == CommandResult.Type.UNKNOWN && sender.output.isEmpty())
            sender.sendMessage("Unknown command: " + command);
        return Json.object("success", result == CommandResult.Type.SUCCESS, "output", sender.output);
    }

    @Override
    public void sendMessage(String message) {
        LoggerFactory.getLogger(Console.class).info(message);
        message.lines().forEach(output::add);
    }

    @Override
    public void sendMessage(Component message) {
        sendMessage(ValueEncoders.plain(message));
    }

    @Override
    public Pointers pointers() {
        return super.pointers().toBuilder()
                .withStatic(PermissionChecker.POINTER, PermissionChecker.always(TriState.TRUE))
                .build();
    }
}
