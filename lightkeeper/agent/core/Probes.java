package lightkeeper.agent.core;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Looks into the JVM itself, so it works while the main thread is stuck. */
final class Probes {
    private static final int FRAMES = 25;

    private Probes() {}

    /** Every thread's stack, those that run the game or are blocked first. */
    static String threadDump(Thread main) {
        StringBuilder dump = new StringBuilder();
        Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
        List<Thread> blocked = stacks.keySet().stream()
                .filter(thread -> thread.getState() == Thread.State.BLOCKED)
                .toList();
        Comparator<Thread> order = Comparator.comparing((Thread thread) -> thread != main)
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
