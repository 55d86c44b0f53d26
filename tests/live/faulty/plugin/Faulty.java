package faulty;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.CommandSender;
import net.minestom.server.command.builder.Command;
import net.minestom.server.entity.Player;
import org.slf4j.LoggerFactory;

/** Each command is one way in which a plugin can spoil a test. */
public final class Faulty implements Runnable {
    @Override
    public void run() {
        command(
                "pid",
                sender ->
                        sender.sendMessage(Long.toString(ProcessHandle.current().pid())));
        command("halt", sender -> {
            System.out.println("Last words");
            Runtime.getRuntime().halt(7);
        });
        command("spawn", sender -> {
            try {
                new ProcessBuilder("sleep", "60").start();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        command("hang", sender -> hangForEver());
        command("kick", sender -> ((Player) sender).kick("Go away"));
        command("flood", sender -> {
            for (int line = 0; line < 30_000; line++)
                LoggerFactory.getLogger(Faulty.class).warn("Noise {}", line);
            for (int line = 0; line < 1_005; line++)
                LoggerFactory.getLogger(Faulty.class).error("Trouble {}", line);
        });
    }

    private static void hangForEver() {
        while (true) LockSupport.park();
    }

    private static void command(String name, Consumer<CommandSender> action) {
        Command command = new Command(name);
        command.setDefaultExecutor((sender, context) -> action.accept(sender));
        MinecraftServer.getCommandManager().register(command);
    }
}
