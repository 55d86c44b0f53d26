package lightkeeper.agent.instrument;

import static lightkeeper.agent.instrument.Bytecode.callStatic;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The calls that are rewritten in the user's classes, and how.
 *
 * <p>A call names the receiver's declared type, which may be any subclass of an executor. So those rules go by the
 * method's name and descriptor, and their hooks check at run time what the receiver is.
 */
enum CallRule {
    /** {@code System.nanoTime()} becomes {@code PluginClock.nanoTime()}. */
    CLOCK,
    /** {@code LocalDate.now()} becomes {@code LocalDate.now(PluginClock.systemDefaultZone())}. */
    NOW,
    NEW_DATE,
    CALENDAR,
    GUAVA_CACHE,
    /** {@code timer.schedule(task, delay)} becomes {@code Timers.schedule(timer, task, delay)}. */
    TIMER,
    SCHEDULE,
    SUBMIT,
    EXECUTE,
    /** A stage of a CompletableFuture gets an executor that follows its task. */
    ASYNC_STAGE,
    BUKKIT_ASYNC_TASK,
    PAPER_ASYNC_TASK,
    /** {@code Math.random()} becomes {@code Seeds.random(id)}. */
    RANDOM_FUNCTION,
    NEW_RANDOM,
    /** {@code random.nextInt()} becomes {@code Seeds.source(random, id).nextInt()}. */
    DRAW;

    private static final String FUTURE = "java/util/concurrent/CompletableFuture";
    private static final String EXECUTOR = "Ljava/util/concurrent/Executor;";
    private static final String THREAD_LOCAL_RANDOM = "java/util/concurrent/ThreadLocalRandom";
    private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;)V";
    private static final Set<String> CLOCKS =
            Set.of("system", "systemUTC", "systemDefaultZone", "tickMillis", "tickSeconds", "tickMinutes");
    private static final Set<String> SCHEDULING = Set.of("schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay");
    private static final Set<String> DELAYS = Set.of("delayedExecutor", "orTimeout", "completeOnTimeout");
    private static final Set<String> STREAMS = Set.of("ints", "longs", "doubles");

    /** The rule for a call, or null. */
    static CallRule of(String owner, String name, String descriptor) {
        boolean constructs = name.equals("<init>");
        boolean noArguments = descriptor.startsWith("()");
        return switch (owner) {
            case "java/lang/System" -> name.equals("currentTimeMillis") || name.equals("nanoTime") ? CLOCK : null;
            case "java/time/Clock", "java/time/InstantSource" -> CLOCKS.contains(name) ? CLOCK : null;
            case "java/util/Date" -> constructs && noArguments ? NEW_DATE : null;
            case "java/util/Calendar" -> name.equals("getInstance") ? CALENDAR : null;
            case "java/util/GregorianCalendar" ->
                name.equals("getInstance") || (constructs && !descriptor.startsWith("(I")) ? CALENDAR : null;
            case "com/google/common/cache/CacheBuilder" -> name.equals("build") ? GUAVA_CACHE : null;
            case "java/util/Timer" -> SCHEDULING.contains(name) ? TIMER : null;
            case FUTURE, "java/util/concurrent/CompletionStage" -> {
                if (DELAYS.contains(name)) yield TIMER;
                yield name.endsWith("Async") ? ASYNC_STAGE : null;
            }
            case "io/papermc/paper/threadedregions/scheduler/AsyncScheduler" ->
                name.startsWith("run") ? PAPER_ASYNC_TASK : null;
            case "java/lang/Math", "java/lang/StrictMath" -> name.equals("random") ? RANDOM_FUNCTION : null;
            case "java/util/Collections" -> name.equals("shuffle") ? RANDOM_FUNCTION : null;
            case "java/util/SplittableRandom" -> constructs && noArguments ? NEW_RANDOM : null;
            case "java/util/Random", THREAD_LOCAL_RANDOM, "java/util/random/RandomGenerator" -> {
                if (constructs) yield noArguments ? NEW_RANDOM : null;
                if (name.equals("getDefault")) yield RANDOM_FUNCTION;
                yield name.startsWith("next") || STREAMS.contains(name) ? DRAW : null;
            }
            default -> ofAnyOwner(owner, name, descriptor);
        };
    }

    private static CallRule ofAnyOwner(String owner, String name, String descriptor) {
        return switch (name) {
            case "now" -> owner.startsWith("java/time/") && !descriptor.contains("/Clock;") ? NOW : null;
            case "execute" -> descriptor.equals("(Ljava/lang/Runnable;)V") ? EXECUTE : null;
            case "submit" -> descriptor.endsWith("Future;") || descriptor.endsWith("/ForkJoinTask;") ? SUBMIT : null;
            case "runTaskAsynchronously", "runTaskLaterAsynchronously" ->
                descriptor.endsWith(")Lorg/bukkit/scheduler/BukkitTask;") ? BUKKIT_ASYNC_TASK : null;
            default -> SCHEDULING.contains(name) && descriptor.endsWith("ScheduledFuture;") ? SCHEDULE : null;
        };
    }

    void apply(CallSite site) {
        switch (this) {
            case CLOCK -> site.redirectTo(PluginClock.class);
            case NOW -> {
                boolean zoned = !site.call.desc.startsWith("()");
                site.before(
                        zoned
                                ? callStatic(PluginClock.class, "system", "(Ljava/time/ZoneId;)Ljava/time/Clock;")
                                : callStatic(PluginClock.class, "systemDefaultZone", "()Ljava/time/Clock;"));
                site.call.desc = "(Ljava/time/Clock;".concat(site.call.desc.substring(site.call.desc.indexOf(')')));
            }
            case NEW_DATE -> {
                site.before(callStatic(PluginClock.class, "currentTimeMillis", "()J"));
                site.addParameter("J");
            }
            case CALENDAR -> {
                if (!site.isStatic() && !site.leavesNewObject) return;
                site.after(dup(), callStatic(PluginClock.class, "setToNow", "(Ljava/util/Calendar;)V"));
            }
            case GUAVA_CACHE -> {
                site.storeArguments();
                site.before(dup(), callStatic(GuavaTicker.class, "install", "(Ljava/lang/Object;)V"));
                site.loadArguments();
            }
            case TIMER -> {
                if (site.isStatic() || site.isVirtual()) site.redirectTo(Timers.class);
            }
            case SCHEDULE -> site.after(dup(), callStatic(Timers.class, "scheduled", "(Ljava/lang/Object;)V"));
            case SUBMIT, EXECUTE -> followTask(site);
            case ASYNC_STAGE -> followStage(site);
            case BUKKIT_ASYNC_TASK -> followBukkitTask(site);
            case PAPER_ASYNC_TASK ->
                followServerTask(
                        site, new InsnNode(site.call.name.equals("runNow") ? Opcodes.LCONST_0 : Opcodes.LCONST_1));
            case RANDOM_FUNCTION -> {
                site.before(site.pushId());
                site.addParameter("Ljava/lang/String;");
                site.redirectTo(Seeds.class);
            }
            case NEW_RANDOM -> {
                if (site.leavesNewObject) site.after(site.pushId(), seedFilter("unseeded", site.call.owner));
            }
            case DRAW -> {
                if (!site.isVirtual()) return;
                if (site.call.owner.equals(THREAD_LOCAL_RANDOM)) site.call.owner = "java/util/Random";
                site.storeArguments();
                site.before(site.pushId(), seedFilter("source", site.call.owner));
                site.loadArguments();
            }
        }
    }

    private void followTask(CallSite site) {
        if (!site.isVirtual()) return;
        site.storeArguments();
        site.storeReceiver();
        if (this == EXECUTE) {
            site.before(
                    site.loadReceiver(),
                    site.argument(0, Opcodes.ILOAD),
                    callStatic(AsyncWork.class, "wrap", "(Ljava/lang/Object;Ljava/lang/Runnable;)Ljava/lang/Runnable;"),
                    site.argument(0, Opcodes.ISTORE));
        }
        site.loadArguments();
        site.after(
                this == EXECUTE ? site.argument(0, Opcodes.ILOAD) : dup(),
                site.loadReceiver(),
                callStatic(AsyncWork.class, "accepted", TWO_OBJECTS));
    }

    private static void followStage(CallSite site) {
        if (!site.isStatic() && !site.isVirtual()) return;
        if (site.call.desc.contains(EXECUTOR.concat(")"))) {
            site.before(callStatic(AsyncWork.class, "following", "(" + EXECUTOR + ")" + EXECUTOR));
        } else {
            site.before(callStatic(AsyncWork.class, "defaultExecutor", "()" + EXECUTOR));
            site.addParameter(EXECUTOR);
        }
    }

    private static void followBukkitTask(CallSite site) {
        int last = Type.getArgumentTypes(site.call.desc).length - 1;
        boolean delayed = site.call.desc.contains("J)");
        site.storeArguments();
        site.loadArguments();
        followServerTask(site, delayed ? site.argument(last, Opcodes.ILOAD) : new InsnNode(Opcodes.LCONST_0));
    }

    private static void followServerTask(CallSite site, AbstractInsnNode pushDelay) {
        site.after(dup(), pushDelay, callStatic(AsyncWork.class, "scheduledOnServer", "(Ljava/lang/Object;J)V"));
    }

    /** Calls a method of {@link Seeds} that takes a generator and a call site's id, and returns the same type. */
    private static MethodInsnNode seedFilter(String name, String generator) {
        Type type = Type.getObjectType(generator);
        return callStatic(Seeds.class, name, Type.getMethodDescriptor(type, type, Type.getType(String.class)));
    }

    private static InsnNode dup() {
        return new InsnNode(Opcodes.DUP);
    }
}
