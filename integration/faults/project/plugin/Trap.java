package trap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import net.minestom.server.MinecraftServer;
import net.minestom.server.command.builder.Command;
import net.minestom.server.event.player.PlayerSpawnEvent;

/** When the project's first player spawns, it starts a child, writes its own pid to a file, and hangs. */
public final class Trap implements Runnable {
    private static final Path PID = Path.of(System.getenv("PID_FILE"));

    @Override
    public void run() {
        MinecraftServer.getCommandManager().register(new Command("nothing"));
        MinecraftServer.getGlobalEventHandler().addListener(PlayerSpawnEvent.class, event -> {
            if (!Files.exists(PID)) hang();
        });
    }

    /** For a stub to answer. */
    public static long answer(long pid) {
        return pid;
    }

    public static long ask() {
        return answer(ProcessHandle.current().pid());
    }

    private static void hang() {
        try {
            new ProcessBuilder("sleep", "300").start();
            Files.writeString(PID, ProcessHandle.current().pid() + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        while (true) LockSupport.park();
    }
}
