package lightkeeper.agent.core;

import static lightkeeper.agent.core.LoopingServer.TICK;
import static lightkeeper.agent.core.LoopingServer.WORK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import lightkeeper.agent.instrument.AsyncWork;
import lightkeeper.agent.instrument.Work;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class PacerTest {
    private LoopingServer server = keepingTime(0);
    private boolean testIsOver;
    private int nonce;

    @AfterEach
    void endWork() {
        testIsOver = true;
    }

    private static LoopingServer keepingTime(int taskDelay) {
        LoopingServer server = new LoopingServer("all", taskDelay, true);
        server.pacer.sprint(1);
        server.tick();
        return server;
    }

    /** Runs a barrier whose marker is in, and returns how long it took for the echo to leave. */
    private long barrier() {
        long start = server.now;
        int before = server.echoes.size();
        server.mark(String.valueOf(++nonce));
        server.tickUntil(() -> server.echoes.size() > before);
        return server.now - start;
    }

    private long ticksOfBarrier() {
        long first = server.agent.clock.now();
        barrier();
        return server.agent.clock.now() - first;
    }

    private void beginLogin() {
        server.agent.roster.expect(new Args(FakeServer.json("{name: 'Alex', login: 'Alex', permissions: []}")));
        server.pacer.poll(() -> !server.agent.roster.hasArrivals());
    }

    private void follow(BooleanSupplier busy) {
        AsyncWork.follow(new Work() {
            @Override
            public boolean isBusy() {
                return !testIsOver && busy.getAsBoolean();
            }

            @Override
            public boolean isOver() {
                return testIsOver;
            }

            @Override
            public String describe() {
                return "a test's work";
            }
        });
    }

    @Test
    void aBarrierTakesItsTicksAndNoPause() {
        assertEquals(3 * WORK, barrier());
        assertEquals(3, ticksOfBarrier());
        assertEquals(List.of(Integer.MAX_VALUE), server.sprints);
    }

    @Test
    void aSprintedBarrierAlsoLastsUntilTheServersOwnTasksHaveRun() {
        server = keepingTime(4);
        assertEquals(7, ticksOfBarrier());
        server = new LoopingServer("waits", 4, true);
        assertEquals(3, ticksOfBarrier());
    }

    @Test
    void idleTicksAreFiftyMillisecondsApart() {
        barrier();
        server.tick();
        for (int count = 2; count < Pacer.IDLE_TICKS; count++) {
            long before = server.now;
            server.tick();
            assertEquals(TICK, server.now - before);
        }
        assertTrue(server.manager.isSprinting());
    }

    @Test
    void requestsAreAnsweredAtOnceAndChangeNoTick() {
        List<Long> answered = new ArrayList<>();
        server.process.onSend = reply -> answered.add(server.now);
        long start = server.now;
        List<Long> asked = new ArrayList<>();
        for (long delay = 1000; delay < 10 * TICK; delay += 1000) {
            asked.add(start + delay);
            server.in(delay, () -> server.process.deliver("{id: 1, op: 'tick.now'}"));
        }

        assertEquals(10, server.tickFor(10 * TICK));

        assertEquals(asked.size(), answered.size());
        for (int index = 0; index < asked.size(); index++) assertTrue(answered.get(index) - asked.get(index) <= WORK);
    }

    @Test
    void anIdleServerGetsItsTimeBackUntilTheNextBarrier() {
        assertEquals(200, server.tickFor(200 * TICK), 1);
        assertFalse(server.manager.isSprinting());

        assertEquals(3 * WORK, barrier());
        assertTrue(server.manager.isSprinting());
    }

    @Test
    void aSlowTickIsNotMadeUpFor() {
        server.tick();
        server.now += 10 * TICK;
        assertEquals(5, server.tickFor(5 * TICK));
    }

    @Test
    void aSprintThatSomebodyEndsIsRenewed() {
        CompletableFuture<Void> wait = server.agent.clock.after(1000, true);
        server.tick();
        server.manager.stopSprint();
        long start = server.now;

        assertEquals(999, server.tickUntil(wait::isDone));

        assertTrue(server.now - start < 2 * TICK + 1000 * WORK);
    }

    @Test
    void noTickIsHeldOnceSomebodyHasEndedTheSprint() {
        server.manager.stopSprint();
        List<Long> answered = new ArrayList<>();
        server.process.onSend = reply -> answered.add(server.now);
        server.in(1000, () -> server.process.deliver("{id: 1, op: 'tick.now'}"));
        server.tick();
        assertEquals(List.of(), answered);
    }

    @Test
    void aWaitThatIsNotSprintedTakesRealTime() {
        long start = server.now;
        server.tickUntil(server.agent.clock.after(10, false)::isDone);
        assertTrue(server.now - start >= 10 * TICK);
    }

    @Test
    void theSignalEndsAHeldTickAndGetsNoReply() {
        server.process.sent.clear();
        long start = server.now;
        server.in(7000, () -> server.process.deliver("{id: 1, op: 'tick.hurry', nonce: '1'}"));

        server.tick();

        assertEquals(7000 + WORK, server.now - start);
        assertEquals(List.of(), server.process.sent);
    }

    @Test
    void ticksRunFreeForAsLongAsTheServerMayPutAMarkerOff() {
        server = keepingTime(4);
        long start = server.now;
        server.pacer.hurry("1");
        for (int count = 0; count < 4; count++) server.tick();
        assertEquals(4 * WORK, server.now - start);
    }

    @Test
    void aSignalThatComesAfterItsMarkersCostsNoTick() {
        barrier();
        server.pacer.hurry(String.valueOf(nonce));
        assertEquals(4, server.tickFor(4 * TICK));
    }

    @Test
    void aMarkerThatNeverComesCostsFewTicks() {
        server.pacer.hurry("1");
        int ticks = server.tickFor(20 * TICK);
        assertTrue(ticks > 25 && ticks < 35, ticks + " ticks");
    }

    @Test
    void aLoginTicksEarlyAgainAfterEachStep() {
        beginLogin();
        assertTrue(server.tickFor(5000) >= 5);
        server.tickFor(10 * TICK);
        assertEquals(1, server.tickFor(5000));

        server.pacer.resume();

        assertTrue(server.tickFor(5000) >= 5);
    }

    @Test
    void aLoginThatBeginsInTheServersOwnSleepStartsWithShortPauses() {
        server = new LoopingServer("all", 0, true);
        server.in(1000, this::beginLogin);
        server.tick();
        assertTrue(server.tickFor(5000) >= 5);
    }

    @Test
    void aLoginKeepsMostOfItsSixHundredTicksWhateverHappensMeanwhile() {
        beginLogin();
        server.agent.clock.after(10_000, true);
        for (long delay = 0; delay < 400 * TICK; delay += 1000) server.in(delay, server.pacer::resume);

        assertTrue(server.tickFor(400 * TICK) <= 400 + Pacer.MOST_POLLING_TICKS + 1);

        server.agent.roster.admit("Alex", "Alex");
        assertTrue(server.tickFor(10 * TICK) > 1000);
    }

    @Test
    void asynchronousWorkEndsBeforeTheBarrierGoesOn() {
        long end = server.now + 20_000;
        List<Long> ticksBefore = new ArrayList<>();
        follow(() -> server.now < end);
        server.agent.clock.eachTick = () -> ticksBefore.add(end - server.now);

        assertEquals(20_000, barrier(), 10 * WORK);

        // One tick lets it start, and one takes in its result. Then come the barrier's own three.
        assertEquals(
                List.of(true, false, false, false, false),
                ticksBefore.stream().map(left -> left > 0).toList());
    }

    @Test
    void workThatEndsBeforeItIsSeenStillGetsATickForItsResult() {
        server.in(WORK, () -> follow(() -> false));
        assertEquals(4, ticksOfBarrier());
    }

    @Test
    void workThatNeedsATickGetsOne() {
        long needed = server.agent.clock.now() + 2;
        follow(() -> server.agent.clock.now() < needed);
        assertEquals(TICK, barrier(), 10 * WORK);
    }

    @Test
    void workThatNeverEndsGetsTheTimeOfOneBarrierAndSlowsNoOther() {
        follow(() -> true);
        assertEquals(3 * TICK, barrier(), 10 * WORK);
        assertEquals(3 * WORK, barrier());
    }

    @Test
    void newWorkInEveryTickCannotHoldABarrierForEver() {
        server.agent.clock.eachTick = () -> {
            long end = server.now + 1000;
            follow(() -> server.now < end);
        };
        assertEquals(3 + Pacer.MOST_UNCOUNTED_TICKS, ticksOfBarrier());
    }

    @Test
    void otherModesSprintOnlyForCountedWaits() {
        server = new LoopingServer("waits", 0, true);
        beginLogin();
        server.pacer.hurry("1");
        assertEquals(3 * TICK, barrier());
        server.pacer.sprint(100);
        server.pacer.sprint(5);
        assertEquals(List.of(100), server.sprints);
    }

    @Test
    void aServerThatCannotSprintKeepsItsOwnTime() {
        server = new LoopingServer("all", 4, false);
        server.pacer.hurry("1");
        assertEquals(3 * TICK, barrier());
    }
}
