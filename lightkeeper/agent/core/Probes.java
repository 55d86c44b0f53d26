package lightkeeper.agent.core;

import java.util.Comparator;
import java.util.Map;

/** Looks into the JVM itself, so it works while the main thread is stuck. */
final class Probes {
    private static final int FRAMES = 25;

    private Probes() {}

    /** Every thread's stack, those that run the game first. */
    static String threadDump(Thread main) {
        StringBuilder dump = new StringBuilder();
        Comparator<Thread> order = Comparator
            .comparing((Thread thread) -> thread != main)
            .thenComparing(thread -> !thread.getName().contains("Tick"))
            .thenComparing(Thread::getName);
        Thread.getAllStackTraces().entrySet().stream().sorted(Map.Entry.comparingByKey(order)).forEach(entry -> {
            dump.append('"').append(entry.getKey().getName()).append("\" ").append(entry.getKey().getState()).append('\n');
            StackTraceElement[] frames = entry.getValue();
            for (int i = 0; i < Math.min(frames.length, FRAMES); i++) dump.append("    at ").append(frames[i]).append('\n');
        });
        return dump.toString();
    }

    /** Has JaCoCo write its data, which a halt or a kill would lose. Does nothing in a run without coverage. */
    static void saveCoverage() {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        try {
            Object jacoco = loader.loadClass("org.jacoco.agent.rt.RT").getMethod("getAgent").invoke(null);
            loader.loadClass("org.jacoco.agent.rt.IAgent").getMethod("dump", boolean.class).invoke(jacoco, false);
        } catch (ClassNotFoundException withoutCoverage) {
            return;
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("JaCoCo could not save its data", e);
        }
    }
}
