package lightkeeper.agent.instrument;

import java.io.Serializable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Calendar;
import java.util.Objects;

/** The time that the user's classes read: real time plus an offset. Its methods stand in for the JDK's. */
public final class PluginClock {
    /** How far the wall clock is ahead, in microseconds. After a restart it begins where it was. */
    private static volatile long wallOffset = initialOffset();
    /** How far nanoTime is ahead. Like the real one, it does not follow a wall clock that is set back. */
    private static volatile long monotonicOffset;

    private PluginClock() {}

    /** Moves the wall clock to this offset from real time, and moves the timers with it. */
    public static synchronized void setOffset(long micros) {
        long before = offsetMillis();
        long forwardNanos = Math.max(0, micros - wallOffset) * 1000;
        wallOffset = micros;
        monotonicOffset += forwardNanos;
        Timers.shift(forwardNanos, offsetMillis() - before);
    }

    /** How far the wall clock is ahead of real time, in microseconds. */
    public static long offset() {
        return wallOffset;
    }

    public static long currentTimeMillis() {
        return wallOffset == 0 ? System.currentTimeMillis() : now().toEpochMilli();
    }

    public static long nanoTime() {
        return System.nanoTime() + monotonicOffset;
    }

    public static InstantSource system() {
        return systemUTC();
    }

    public static Clock system(ZoneId zone) {
        return new ZonedClock(Objects.requireNonNull(zone, "zone"));
    }

    public static Clock systemUTC() {
        return system(ZoneOffset.UTC);
    }

    public static Clock systemDefaultZone() {
        return system(ZoneId.systemDefault());
    }

    public static Clock tickMillis(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofMillis(1));
    }

    public static Clock tickSeconds(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofSeconds(1));
    }

    public static Clock tickMinutes(ZoneId zone) {
        return Clock.tick(system(zone), Duration.ofMinutes(1));
    }

    public static void setToNow(Calendar calendar) {
        if (wallOffset != 0) calendar.setTimeInMillis(currentTimeMillis());
    }

    static long offsetMillis() {
        return Math.floorDiv(wallOffset, 1000);
    }

    private static Instant now() {
        return Instant.now().plus(wallOffset, ChronoUnit.MICROS);
    }

    private static long initialOffset() {
        return Long.parseLong(Objects.requireNonNullElse(System.getenv("LIGHTKEEPER_AGENT_CLOCK"), "0"));
    }

    private static final class ZonedClock extends Clock implements Serializable {
        private static final long serialVersionUID = 1L;

        private final ZoneId zone;

        ZonedClock(ZoneId zone) {
            this.zone = zone;
        }

        @Override
        public ZoneId getZone() {
            return zone;
        }

        @Override
        public Clock withZone(ZoneId other) {
            return PluginClock.system(other);
        }

        @Override
        public Instant instant() {
            return now();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof ZonedClock clock && clock.zone.equals(zone);
        }

        @Override
        public int hashCode() {
            return zone.hashCode();
        }
    }
}
