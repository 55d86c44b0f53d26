package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.lang.reflect.Field;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import lightkeeper.agent.core.reflect.ServerTypes;
import lightkeeper.agent.instrument.JavaAgent;
import lightkeeper.agent.instrument.Timers;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.BlockVec;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.coordinate.Vec;
import net.minestom.server.entity.Player;
import net.minestom.server.instance.Instance;

/** Minestom, for calls into a plugin. */
final class MinestomTypes implements ServerTypes {
    private final Plugins plugins;
    private final Worlds worlds;

    MinestomTypes(Plugins plugins, Worlds worlds) {
        this.plugins = plugins;
        this.worlds = worlds;
    }

    /** Puts the tasks that wait for a Duration on the plugins' clock. All of them wait in one executor. */
    static void followScheduler() {
        if (!JavaAgent.isInstalled()) return;
        try {
            Field executor =
                    Class.forName("net.minestom.server.timer.SchedulerImpl").getDeclaredField("SCHEDULER");
            executor.setAccessible(true);
            Timers.followExecutor((ScheduledExecutorService) executor.get(null));
        } catch (ReflectiveOperationException e) {
            JavaAgent.noteFailure("the scheduler of this version of Minestom cannot follow the clock: " + e);
        }
    }

    @Override
    public Collection<ClassLoader> classLoaders() {
        return List.of(plugins.loader());
    }

    @Override
    public Map<String, Object> plugins() {
        return plugins.instances();
    }

    @Override
    public JsonObject encode(Object value) {
        return switch (value) {
            case Player player -> Json.object("player", player.getUsername());
            case Instance instance -> Json.object("world", worlds.of(instance).name());
            case BlockVec block ->
                Json.object("position", Json.array(block.blockX(), block.blockY(), block.blockZ()), "is_block", true);
            case Pos place -> Json.object("position", World.json(place), "yaw", place.yaw(), "pitch", place.pitch());
            case Point point -> Json.object("position", World.json(point));
            default -> null;
        };
    }

    @Override
    public List<Object> decode(Args form) {
        JsonObject fields = form.json();
        if (fields.has("player")) {
            Player player = MinecraftServer.getConnectionManager().getOnlinePlayerByUsername(form.getString("player"));
            if (player == null) throw Refusal.offline(form.getString("player"));
            return List.of(player, player.getUuid());
        }
        if (!fields.has("position")) return List.of(worlds.get(form).instance());
        Pos place = World.point(form, "position");
        if (fields.has("yaw")) place = place.withView((float) form.getDouble("yaw"), (float) form.getDouble("pitch"));
        Vec vector = new Vec(place.x(), place.y(), place.z());
        return fields.has("is_block")
                ? List.of(new BlockVec(place.blockX(), place.blockY(), place.blockZ()), place, vector)
                : List.of(place, vector);
    }
}
