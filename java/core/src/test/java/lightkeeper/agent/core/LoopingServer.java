package lightkeeper.agent.core;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * A server with a loop like the game's, on a simulated clock: a tick's deadline is fixed at its start, a sprinted tick
 * has none, and an echo leaves at the end of its tick. Times are in microseconds.
 */
final class LoopingServer implements Binding, RealTime {
    static final long TICK = 50_000;
    /** What the rest of a tick takes, after the agent's part. */
    static final long WORK = 100;

    /** Stands for the test process. It passes what it is given to the agent below, which is the last to listen. */
    final FakeServer process = new FakeServer();

    final Agent agent = new Agent(this, process);
    final Pacer pacer;
    final List<Integer> sprints = new ArrayList<>();
    /** When each echo left. */
    final List<Long> echoes = new ArrayList<>();

    long now;

    private final TreeMap<Long, Runnable> agenda = new TreeMap<>();
    private int sprintLeft;
    private boolean sprinting;
    private boolean hasEcho;

    final Pacer.TickManager manager = new Pacer.TickManager() {
        @Override
        public void sprint(int ticks) {
            sprints.add(ticks);
            sprintLeft = ticks;
        }

        @Override
        public boolean isSprinting() {
            return sprinting || sprintLeft > 0;
        }

        @Override
        public void stopSprint() {
            sprintLeft = 0;
            sprinting = false;
        }
    };

    LoopingServer(String sprint, int taskDelay, boolean canSprint) {
        pacer = new Pacer(
                agent, new RequestPump(agent, null, () -> false), canSprint ? manager : null, taskDelay, this);
        process.deliver("{id: 0, op: 'configure', sprint: '" + sprint + "'}");
        agent.serve(0);
    }

    /** Has something happen, as if on another thread, after that long. */
    void in(long micros, Runnable event) {
        agenda.merge(now + micros, event, (first, second) -> () -> {
            first.run();
            second.run();
        });
    }

    void mark(String nonce) {
        agent.barrier.receive("Alex", (nonce + " 1 action").getBytes(StandardCharsets.US_ASCII));
    }

    void tick() {
        sprinting = sprintLeft > 0;
        long deadline = now + (sprinting ? 0 : TICK);
        if (sprinting) sprintLeft--;
        pacer.tick();
        passTo(now + WORK);
        if (hasEcho) echoes.add(now);
        hasEcho = false;
        passTo(deadline);
    }

    /** Returns how many ticks it took. */
    int tickUntil(BooleanSupplier done) {
        for (int count = 0; count < 100_000; count++) {
            if (done.getAsBoolean()) return count;
            tick();
        }
        throw new AssertionError("it never happened");
    }

    int tickFor(long micros) {
        long end = now + micros;
        return tickUntil(() -> now >= end);
    }

    private void passTo(long time) {
        while (!agenda.isEmpty() && agenda.firstKey() <= time) passToNextEvent();
        now = Math.max(now, time);
    }

    private void passToNextEvent() {
        Map.Entry<Long, Runnable> next = agenda.pollFirstEntry();
        now = Math.max(now, next.getKey());
        next.getValue().run();
    }

    @Override
    public long nanos() {
        return now * 1000;
    }

    @Override
    public void sleep(long nanos) {
        passTo(now + (nanos + 999) / 1000);
    }

    @Override
    public void serve(Agent served, long nanos) {
        long end = now + (nanos + 999) / 1000;
        while (!served.serve(0)) {
            if (agenda.isEmpty() || agenda.firstKey() > end) {
                now = end;
                return;
            }
            passToNextEvent();
        }
    }

    @Override
    public void sprint(int ticks) {
        pacer.sprint(ticks);
    }

    @Override
    public void hurry(String nonce) {
        pacer.hurry(nonce);
    }

    @Override
    public CompletableFuture<?> settle(List<Barrier.Marker> markers) {
        return pacer.settle(3);
    }

    @Override
    public void echo(byte[] payload) {
        hasEcho = true;
        pacer.flush();
    }
}
