package lightkeeper.agent.minestom;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import lightkeeper.agent.core.Agent;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Refusal;
import net.minestom.server.MinecraftServer;
import net.minestom.server.coordinate.Pos;
import net.minestom.server.entity.Player;
import net.minestom.server.event.instance.InstanceRegisterEvent;
import net.minestom.server.event.player.AsyncPlayerConfigurationEvent;
import net.minestom.server.instance.Instance;
import net.minestom.server.instance.block.Block;

/**
 * An application's instances, named instance-1, instance-2 and so on in the order that it registered them.
 *
 * <p>Minestom keeps no main instance and no spawn point: a listener chooses both for each player. So they are noted
 * from its choices. If a test asks before any player has joined, a {@link SpawnProbe} finds out.
 */
final class ApplicationWorlds extends Worlds {
    private final Agent agent;
    private final AtomicInteger registered = new AtomicInteger();
    private final Map<UUID, String> names = new ConcurrentHashMap<>();
    private final Map<UUID, Pos> spawns = new ConcurrentHashMap<>();
    private volatile Instance lastChosen;
    private CompletableFuture<?> probe;

    ApplicationWorlds(Agent agent, Events events) {
        super(agent);
        this.agent = agent;
        events.first(InstanceRegisterEvent.class, event -> of(event.getInstance()));
        agent.handle("world.names", args -> main() != null ? names() : probe().thenApply(done -> namesWithMain()));
        agent.handle(
                "world.read",
                args -> lastChosen != null || isOurs(get(args).instance())
                        ? read(get(args))
                        : probe().thenApply(done -> read(get(args))));
    }

    @Override
    World main() {
        Instance chosen = lastChosen;
        if (chosen != null && chosen.isRegistered()) return of(chosen);
        List<Instance> own = MinecraftServer.getInstanceManager().getInstances().stream()
                .filter(instance -> !isOurs(instance))
                .toList();
        return own.size() == 1 ? of(own.getFirst()) : null;
    }

    @Override
    World describe(Instance instance) {
        String name = names.computeIfAbsent(instance.getUuid(), id -> "instance-" + registered.incrementAndGet());
        return new World(name, instance, spawns.getOrDefault(instance.getUuid(), Pos.ZERO), "normal", 0);
    }

    @Override
    void beforeConfiguration(AsyncPlayerConfigurationEvent event, Args spec) {}

    @Override
    void afterConfiguration(AsyncPlayerConfigurationEvent event, Args spec) {
        Instance chosen = event.getSpawningInstance();
        Player player = event.getPlayer();
        // With no instance chosen the login must fail, as it would for a real player, wherever the test wants the bot.
        if (chosen == null || !player.isOnline()) return;
        Pos chosenSpawn = player.getRespawnPoint();
        if (event.isFirstConfig() && !isOurs(chosen)) {
            spawns.put(chosen.getUuid(), chosenSpawn);
            lastChosen = chosen;
        }
        if (spec == null) return;
        placeAsAsked(event, spec);
        Instance target = event.getSpawningInstance();
        if (!spec.has("at") && !isOurs(target) && !spawns.containsKey(target.getUuid())) {
            player.setRespawnPoint(outOfTheGround(target, chosenSpawn));
        }
        of(target).loadAround(player.getRespawnPoint());
    }

    /** The first place at or above {@code start} with room to stand. */
    private static Pos outOfTheGround(Instance instance, Pos start) {
        if (instance.loadOptionalChunk(start).join() == null) return start;
        Pos feet = start;
        while (!isAir(instance, feet) || !isAir(instance, feet.add(0, 1, 0))) feet = feet.withY(feet.blockY() + 1);
        return feet;
    }

    private static boolean isAir(Instance instance, Pos pos) {
        return instance.getBlock(pos).compare(Block.AIR);
    }

    /** Completes on the main thread. It runs once, unless the instance that it found has been unregistered. */
    private CompletableFuture<?> probe() {
        if (probe == null || (lastChosen != null && probe.isDone())) {
            Thread thread = Thread.startVirtualThread(SpawnProbe::configure);
            probe = agent.clock.until(() -> !thread.isAlive());
        }
        return probe;
    }

    private List<String> namesWithMain() {
        if (main() == null) {
            throw Refusal.failed(
                    "the application's main world is not known: it chose no spawning instance for a player named "
                            + SpawnProbe.NAME + ". Join a bot first. Its worlds are: "
                            + (names().isEmpty() ? "none" : String.join(", ", names())));
        }
        return names();
    }
}
