package lightkeeper.agent.core;

import java.util.concurrent.locks.LockSupport;

/** Reading the time and letting it pass. A unit test puts its own clock in. */
interface RealTime {
    RealTime SYSTEM = new RealTime() {};

    default long nanos() {
        return System.nanoTime();
    }

    default void sleep(long nanos) {
        LockSupport.parkNanos(nanos);
    }

    /** Waits up to that long for one request, and serves it. */
    default void serve(Agent agent, long nanos) {
        agent.serve(nanos);
    }
}
