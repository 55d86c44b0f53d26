package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import lightkeeper.agent.instrument.TaskOrigins;

/** Serves the test process's requests on the server's main thread. A binding adds the operations of its server. */
public final class Agent {
    private record Request(Agent agent, Args args) implements Runnable {
        @Override
        public void run() {
            agent.dispatch(args);
        }
    }

    private static final Set<String> NEEDING_TICK = Set.of("hold", "tick.wait");

    public final Clock clock;
    public final Barrier barrier;
    public final ErrorLog errors;
    public final Roster roster;

    private final Transport link;
    private final Map<String, Function<Args, ?>> operations = new ConcurrentHashMap<>();
    private final BlockingQueue<Runnable> work = new LinkedBlockingQueue<>();
    private final Thread main = Thread.currentThread();
    private boolean held;
    /** Runs after each {@link #submit}, on its thread. */
    volatile Runnable onSubmit = () -> {};
    /** Takes what Python plugin code sends, which must not wait in line behind the call that it answers. */
    volatile Consumer<Args> pluginMessages;
    /** The same, for what the Python answer of a stub or a double sends. */
    private volatile Consumer<Args> answerMessages;

    /** Answered by the reader itself, so that they work while the main thread is stuck. */
    private final Map<String, Supplier<Object>> probes = new ConcurrentHashMap<>();

    /** Call on the main thread. In a server that no test process started, nothing is asked and nothing is sent. */
    public Agent(Binding binding) {
        this(binding, System.getenv(Link.ADDRESS_VARIABLE) == null ? null : Link.connect());
    }

    /** {@code link} is null if there is no test process. */
    Agent(Binding binding, Transport link) {
        this.link = link;
        clock = new Clock(binding);
        barrier = new Barrier(binding, clock);
        errors = new ErrorLog(this);
        roster = new Roster(this);
        SlotWatcher slots = new SlotWatcher(this);
        barrier.beforeEcho = slots::look;
        clock.afterTick = slots::lookIfDue;
        handleVoid("configure", args -> {
            clock.sprint = args.getEnum("sprint", Clock.Sprint.class);
            if (args.has("watched_bots")) slots.watch(args.getInt("watched_bots"));
        });
        handleVoid("settle", args -> {});
        handleVoid("hold", args -> held = true);
        handleVoid("release", args -> held = false);
        handleSignal("tick.hurry", args -> binding.hurry(args.getString("nonce")));
        handle("tick.now", args -> tick());
        handle(
                "tick.wait",
                args -> clock.after(args.getInt("count"), args.getBoolean("sprint") && clock.sprintsWaits()));
        handleProbe("probe.tick", this::tick);
        handleProbe("probe.threads", () -> Probes.threadDump(main));
        handleProbe("probe.coverage", () -> {
            Probes.saveCoverage();
            return null;
        });
        PluginTime.serve(this);
        if (link != null) link.listen(this::receive);
    }

    /** Serves an operation with what {@link Json#of} accepts, or with a CompletableFuture of that. */
    public void handle(String operation, Function<Args, ?> handler) {
        operations.put(operation, handler);
    }

    /** Serves an operation that has no result. */
    public void handleVoid(String operation, Consumer<Args> handler) {
        handle(operation, args -> {
            handler.accept(args);
            return null;
        });
    }

    /** Has the requests with the field "answering" passed to {@code receiver}, on the reader's thread. */
    public void routeAnswers(Consumer<Args> receiver) {
        answerMessages = receiver;
    }

    public boolean isConnected() {
        return link != null;
    }

    /** The plugins are loaded and the port is open. */
    public void ready(String kind, String minecraftVersion, Collection<String> capabilities) {
        TaskOrigins.endBoot();
        // The server's own shutdown hook can wait for ever for the thread that exits, which would look like a hang.
        Probes.onPluginExit(this::fail);
        push("ready", Json.object("kind", kind, "version", minecraftVersion, "capabilities", capabilities));
    }

    /** No test can run on this server, as when a plugin did not load or has exited. The test process ends it. */
    public void fail(String reason) {
        push("failed", Json.object("reason", reason));
        flush();
    }

    /** Waits a moment for all that was sent to be written, in case the JVM is about to end. */
    void flush() {
        if (link != null) link.flush();
    }

    /** Sends a notification, from any thread. */
    public void push(String event, JsonObject fields) {
        fields.addProperty("event", event);
        send(fields);
    }

    /** Has the main thread run a task in its next {@link #serve}. */
    public void submit(Runnable task) {
        work.add(task);
        onSubmit.run();
    }

    /**
     * Waits up to {@code nanos} for one request or task, runs it, and says whether there was one. After a "hold" it
     * goes on serving until the "release", so that no tick passes between them.
     */
    public boolean serve(long nanos) {
        try {
            Runnable task = work.poll(nanos, TimeUnit.NANOSECONDS);
            if (task == null) return false;
            task.run();
            while (held) work.take().run();
            return true;
        } catch (InterruptedException e) {
            return false;
        }
    }

    /** Takes a request, from any thread. */
    public void receive(JsonObject message) {
        Args request = new Args(message);
        Supplier<Object> probe = probes.get(request.getString("op"));
        if (request.has("plugin")) pluginMessages.accept(request);
        else if (request.has("answering")) answerMessages.accept(request);
        else if (probe == null) submit(new Request(this, request));
        else send(Json.object("id", request.getLong("id"), "result", probe.get()));
    }

    /**
     * Whether something waits that neither counts ticks nor holds them. On a server that runs its own loop, a count that
     * began between two ticks would miss one run of the plugins' tasks, and a hold could end just as the next is due.
     */
    boolean canServeBetweenTicks() {
        Runnable task = work.peek();
        if (!(task instanceof Request next)) return task != null;
        return !next.args.has("barrier") && !NEEDING_TICK.contains(next.args.getString("op"));
    }

    /** The result of an operation that only reads, for the agent's own use. */
    Object answer(String operation, JsonObject arguments) {
        return operations.get(operation).apply(new Args(arguments));
    }

    /** Serves an operation that gets no reply. */
    private void handleSignal(String operation, Consumer<Args> handler) {
        handle(operation, args -> {
            handler.accept(args);
            return new CompletableFuture<>();
        });
    }

    private void handleProbe(String operation, Supplier<Object> handler) {
        probes.put(operation, handler);
    }

    private long tick() {
        return clock.now();
    }

    /** Serves a request now, on this thread. */
    public void dispatch(Args request) {
        long id = request.getLong("id");
        CompletableFuture.completedFuture(request)
                .thenCompose(this::run)
                .thenCompose(result -> request.has("barrier")
                        ? barrier.pass(request.getString("barrier"), request.getBoolean("settle"))
                                .thenApply(passed -> result)
                        : CompletableFuture.completedFuture(result))
                .thenApply(result -> Json.object("id", id, "result", result, "tick", tick()))
                .exceptionally(
                        failure -> refuse(id, failure instanceof CompletionException ? failure.getCause() : failure))
                .thenAccept(this::send);
    }

    private CompletableFuture<Object> run(Args request) {
        Function<Args, ?> handler = operations.get(request.getString("op"));
        if (handler == null) {
            throw Refusal.failed("this server's agent has no handler for " + request.getString("op")
                    + ". That is a bug in LightKeeper.");
        }
        Object result = handler.apply(request);
        return result instanceof CompletableFuture<?> later
                ? later.thenApply(value -> value)
                : CompletableFuture.completedFuture(result);
    }

    private static JsonObject refuse(long id, Throwable failure) {
        return failure instanceof Refusal refusal
                ? Json.object("id", id, "error", refusal.code, "message", refusal.getMessage())
                : Json.object("id", id, "error", "failed", "message", String.join("\n", ErrorLog.trace(failure)));
    }

    private void send(JsonObject message) {
        if (link != null) link.send(message);
    }
}
