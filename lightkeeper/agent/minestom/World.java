package lightkeeper.agent.minestom;

import com.google.gson.JsonElement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import net.minestom.server.ServerFlag;
import net.minestom.server.coordinate.ChunkRange;
import net.minestom.server.coordinate.Point;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.instance.Instance;

/** An instance with what Minestom does not keep for it. Nothing is generated from the seed. */
record World(String name, Instance instance, Pos spawn, String type, long seed) {
    static Pos point(Args args, String name) {
        double[] axes = args.getDoubles(name);
        return new Pos(axes[0], axes[1], axes[2]);
    }

    static JsonElement json(Point point) {
        return Json.array(point.x(), point.y(), point.z());
    }

    /** Loads what a player there would see, so that its arrival does not have to wait for a later tick. */
    void loadAround(Point centre) {
        List<CompletableFuture<?>> chunks = new ArrayList<>();
        ChunkRange.chunksInRange(
                centre, ServerFlag.CHUNK_VIEW_DISTANCE + 1, (x, z) -> chunks.add(instance.loadOptionalChunk(x, z)));
        chunks.forEach(CompletableFuture::join);
    }
}
