package lightkeeper.agent.instrument;

import static lightkeeper.agent.instrument.Bytecode.callStatic;

import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The calls in the user's classes that are rewritten for {@link TaskOrigins} and {@link HiddenFailures}. These rules
 * keep a call as it is, so a {@link CallRule} may apply after one.
 */
enum FailureRule {
    /** A task for a scheduler of Minestom, Bukkit or Paper is wrapped. */
    SERVER_TASK,
    BUKKIT_RUNNABLE,
    TIMER_TASK,
    /** {@code submit} and {@code schedule}, whose future holds the task's exception. */
    EXECUTOR_TASK,
    /** A stage of a CompletableFuture that passes an exception on. */
    STAGE,
    PRINTED_TRACE,
    UNCAUGHT_HANDLER;

    private static final String HANDLER = "Ljava/lang/Thread$UncaughtExceptionHandler;";
    private static final String OBJECT = "Ljava/lang/Object;";
    private static final Set<String> TASK_TYPES = Set.of(
            "Ljava/lang/Runnable;",
            "Ljava/util/concurrent/Callable;",
            "Ljava/util/function/Consumer;",
            "Ljava/util/function/Supplier;");

    /** The rule for a call, or null. */
    static FailureRule of(String owner, String name, String descriptor) {
        if (owner.startsWith("net/minestom/server/timer/Scheduler")) {
            return name.equals("buildShutdownTask") ? null : SERVER_TASK;
        }
        if (owner.equals("org/bukkit/scheduler/BukkitScheduler")
                || owner.startsWith("io/papermc/paper/threadedregions/scheduler/")) return SERVER_TASK;
        if (name.startsWith("runTask") && descriptor.endsWith(")Lorg/bukkit/scheduler/BukkitTask;")) {
            return BUKKIT_RUNNABLE;
        }
        if (name.startsWith("schedule") && descriptor.startsWith("(Ljava/util/TimerTask;")) return TIMER_TASK;
        if (owner.startsWith("java/util/concurrent/Complet") && isStage(descriptor)) {
            return name.startsWith("then") || name.equals("runAsync") || name.equals("supplyAsync") ? STAGE : null;
        }
        if (owner.startsWith("java/util/concurrent/") && (name.equals("submit") || name.startsWith("schedule"))) {
            return EXECUTOR_TASK;
        }
        if (name.equals("printStackTrace") && descriptor.equals("(Ljava/io/PrintStream;)V")) return PRINTED_TRACE;
        return name.endsWith("ncaughtExceptionHandler") && descriptor.contains(HANDLER.concat(")"))
                ? UNCAUGHT_HANDLER
                : null;
    }

    void apply(CallSite site) {
        switch (this) {
            case SERVER_TASK -> wrapTask(site, false);
            case BUKKIT_RUNNABLE -> {
                if (!site.isVirtual()) return;
                site.storeArguments();
                site.before(new InsnNode(Opcodes.DUP), follow());
                site.loadArguments();
            }
            case TIMER_TASK -> {
                site.storeArguments();
                site.before(site.argument(0, Opcodes.ILOAD), follow());
                site.loadArguments();
            }
            case EXECUTOR_TASK -> {
                if (site.isVirtual() && isDiscarded(site.call)) wrapTask(site, true);
            }
            case STAGE -> {
                if (!isDiscarded(site.call) || !(site.isStatic() || continuesChain(site.call))) return;
                site.after(
                        new InsnNode(Opcodes.DUP),
                        callStatic(HiddenFailures.class, "unread", "(Ljava/util/concurrent/CompletionStage;)V"));
            }
            case PRINTED_TRACE -> {
                if (!site.isVirtual()) return;
                site.before(
                        new InsnNode(Opcodes.DUP2),
                        callStatic(HiddenFailures.class, "printing", "(Ljava/lang/Object;Ljava/io/PrintStream;)V"));
            }
            case UNCAUGHT_HANDLER -> site.before(callStatic(HiddenFailures.class, "wrap", filter("", HANDLER)));
        }
    }

    /** Replaces the first argument that is a task. */
    private static void wrapTask(CallSite site, boolean unread) {
        Type[] parameters = Type.getArgumentTypes(site.call.desc);
        for (int index = 0; index < parameters.length; index++) {
            String type = parameters[index].getDescriptor();
            if (!TASK_TYPES.contains(type)) continue;
            if (unread && type.contains("/function/")) return;
            site.storeArguments();
            if (unread) site.before(new InsnNode(Opcodes.DUP));
            site.before(
                    site.argument(index, Opcodes.ILOAD),
                    unread
                            ? callStatic(HiddenFailures.class, "unread", filter(OBJECT, type))
                            : callStatic(TaskOrigins.class, "wrap", filter("", type)),
                    site.argument(index, Opcodes.ISTORE));
            site.loadArguments();
            return;
        }
    }

    private static boolean isDiscarded(MethodInsnNode call) {
        AbstractInsnNode next = call.getNext();
        while (next != null && next.getOpcode() < 0) next = next.getNext();
        return next != null && next.getOpcode() == Opcodes.POP;
    }

    /** Whether the receiver comes straight from a call. A future in a variable may have a handler elsewhere. */
    private static boolean continuesChain(MethodInsnNode call) {
        AbstractInsnNode earlier = call.getPrevious();
        while (earlier != null && pushesArgument(earlier.getOpcode())) earlier = earlier.getPrevious();
        return earlier instanceof MethodInsnNode source && isStage(source.desc);
    }

    /** Labels and line numbers, whose opcode is negative, then constants and loads, fields and lambdas. */
    private static boolean pushesArgument(int opcode) {
        return opcode <= Opcodes.ALOAD
                || opcode == Opcodes.GETFIELD
                || opcode == Opcodes.GETSTATIC
                || opcode == Opcodes.INVOKEDYNAMIC;
    }

    private static boolean isStage(String descriptor) {
        return descriptor.endsWith(")Ljava/util/concurrent/CompletableFuture;")
                || descriptor.endsWith(")Ljava/util/concurrent/CompletionStage;");
    }

    /** The descriptor of a method that takes {@code type} last, and returns it. */
    private static String filter(String otherParameters, String type) {
        return String.join("", "(", otherParameters, type, ")", type);
    }

    private static MethodInsnNode follow() {
        return callStatic(TaskOrigins.class, "follow", "(Ljava/lang/Object;)V");
    }
}
