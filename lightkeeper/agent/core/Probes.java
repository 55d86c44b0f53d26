package lightkeeper.agent.core;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Looks into the JVM itself, so it works while the main thread is stuck. */
final class Probes {
    private static final int FRAMES = 25;
    /** The packages of the JDK, of the servers, of the libraries that run their threads, and of the agent. */
    private static final Pattern NO_PLUGIN = Pattern.compile(
            "(java|jdk|sun|com.sun|lightkeeper|net.minestom|net.minecraft|net.minecrell|net.glowstone|com.mojang|org.bukkit|org.spigotmc|io.papermc|com.destroystokyo|ca.spottedleaf|io.netty|org.jctools|com.lmax|org.jline|jline|org.apache.logging|org.jacoco)\\..*");

    private Probes() {}

    /** Every thread's stack. The game's threads come first if they are in a plugin's code, and then all that are. */
    static String threadDump(Thread main) {
        StringBuilder dump = new StringBuilder();
        Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
        List<Thread> blocked = stacks.keySet().stream()
                .filter(thread -> thread.getState() == Thread.State.BLOCKED)
                .toList();
        Comparator<Thread> order = Comparator.comparing((Thread thread) -> rank(thread, stacks.get(thread), main))
                .thenComparing(thread -> thread != main)
                .thenComparing(thread -> !thread.getName().contains("Tick"))
                .thenComparing(thread -> !blocked.contains(thread))
                .thenComparing(Thread::getName);
        stacks.entrySet().stream().sorted(Map.Entry.comparingByKey(order)).forEach(entry -> {
            dump.append('"')
                    .append(entry.getKey().getName())
                    .append("\" ")
                    .append(entry.getKey().getState())
                    .append('\n');
            StackTraceElement[] frames = entry.getValue();
            for (int i = 0; i < Math.min(frames.length, FRAMES); i++)
                dump.append("    at ").append(frames[i]).append('\n');
        });
        return dump.toString();
    }

    private static int rank(Thread thread, StackTraceElement[] stack, Thread main) {
        if (Arrays.stream(stack).noneMatch(Probes::isPlugins)) return thread == main ? 2 : 3;
        if (thread == main || thread.getName().contains("Tick")) return 0;
        return thread.getState() == Thread.State.RUNNABLE || thread.getState() == Thread.State.BLOCKED ? 1 : 3;
    }

    /** The hook is made here, because by the time it runs Bukkit has closed the agent's jar and no class can load. */
    static void onPluginExit(Consumer<String> listener) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> describeExit().ifPresent(listener)));
    }

    /** Where a plugin called System.exit, if that is why the JVM is ending. */
    private static Optional<String> describeExit() {
        for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
            List<StackTraceElement> frames = List.of(stack);
            for (int i = 0; i + 1 < stack.length; i++) {
                boolean exits = stack[i].getClassName().startsWith("java.lang.")
                        && stack[i].getMethodName().equals("exit");
                if (!exits || !isPlugins(stack[i + 1])) continue;
                StringBuilder text = new StringBuilder("System.exit was called:");
                frames.stream()
                        .skip(i + 1)
                        .limit(FRAMES)
                        .forEach(frame -> text.append("\n    at ").append(frame));
                return Optional.of(text.append('\n').toString());
            }
        }
        return Optional.empty();
    }

    private static boolean isPlugins(StackTraceElement frame) {
        return !NO_PLUGIN.matcher(frame.getClassName()).matches();
    }

    /** Has JaCoCo write its data, which a halt or a kill would lose. Does nothing in a run without coverage. */
    static void saveCoverage() {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            Object jacoco = loader.loadClass("org.jacoco.agent.rt.RT")
                    .getMethod("getAgent")
                    .invoke(null);
            loader.loadClass("org.jacoco.agent.rt.IAgent")
                    .getMethod("dump", boolean.class)
                    .invoke(jacoco, false);
        } catch (ClassNotFoundException withoutCoverage) {
            return;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("JaCoCo could not save its data", e);
        }
    }
}
