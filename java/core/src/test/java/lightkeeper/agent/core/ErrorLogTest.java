package lightkeeper.agent.core;

import static lightkeeper.agent.core.FakeServer.json;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ErrorLogTest {
    private final FakeServer server = new FakeServer();
    private final ErrorLog errors = server.agent.errors;

    @Test
    void aFloodOfWarningsIsCountedAndDoesNotCrowdOutAnError() {
        for (int i = 0; i < 1005; i++) errors.report(false, "WARN", "shop", "noise", null);
        errors.report(true, "ERROR", "shop", "the cause", null);
        assertEquals(1001, server.sent.size());
        assertEquals("the cause", server.lastSent().get("message").getAsString());
        assertEquals(
                json("{lost_failures: 0, lost_warnings: 5}"),
                server.request("{id: 1, op: 'errors.flush'}").get("result"));
        assertEquals(
                json("{lost_failures: 0, lost_warnings: 0}"),
                server.request("{id: 2, op: 'errors.flush'}").get("result"));
    }

    @Test
    void aLongTraceKeepsItsStartAndItsRootCause() {
        Throwable cause = new IllegalStateException("root");
        cause.setStackTrace(new StackTraceElement[0]);
        Throwable thrown = new RuntimeException("top", cause);
        thrown.setStackTrace(Collections.nCopies(200, new StackTraceElement("Shop", "buy", "Shop.java", 1))
                .toArray(StackTraceElement[]::new));
        List<String> trace = ErrorLog.trace(thrown);
        assertEquals("java.lang.RuntimeException: top", trace.get(0));
        assertEquals("\t... 102 lines left out", trace.get(50));
        assertEquals("Caused by: java.lang.IllegalStateException: root", trace.get(100));
    }
}
