import net.minestom.server.MinecraftServer;

/** Minestom with nothing of ours, to compare a whole run with. */
public final class Bare {
    public static void main(String[] arguments) {
        MinecraftServer.init().start("127.0.0.1", 0);
        System.out.println("ready");
    }
}
