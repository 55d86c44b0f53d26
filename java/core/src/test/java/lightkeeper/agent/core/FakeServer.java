package lightkeeper.agent.core;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Both neighbours of an agent, the server and the test process. It records, and settles only when told to. */
final class FakeServer implements Binding, Transport {
    final List<JsonObject> sent = new ArrayList<>();
    /** The tick of each reply, which {@link #sent} leaves out. */
    final List<Long> replyTicks = new ArrayList<>();

    final List<Integer> sprints = new ArrayList<>();
    final List<List<Barrier.Marker>> settling = new ArrayList<>();
    final List<String> echoes = new ArrayList<>();
    final CompletableFuture<Void> settled = new CompletableFuture<>();
    /** Plays the test process's part: it sees each message as it is sent. */
    Consumer<JsonObject> onSend = message -> {};

    private Consumer<JsonObject> receiver;
    final Agent agent = new Agent(this, this);

    /** Parses JSON in which single quotes stand for double ones. */
    static JsonObject json(String text) {
        return new JsonParser().parse(text).getAsJsonObject();
    }

    /** Delivers a message as the reader thread does. */
    void deliver(String message) {
        receiver.accept(json(message));
    }

    /** Delivers a request, has the main thread serve it, and returns the reply, or null if there is none yet. */
    JsonObject request(String message) {
        int before = sent.size();
        deliver(message);
        agent.serve(0);
        return sent.size() == before ? null : lastSent();
    }

    JsonObject lastSent() {
        return sent.get(sent.size() - 1);
    }

    @Override
    public void sprint(int ticks) {
        sprints.add(ticks);
    }

    @Override
    public CompletableFuture<?> settle(List<Barrier.Marker> markers) {
        settling.add(markers);
        return settled;
    }

    @Override
    public void echo(byte[] payload) {
        echoes.add(new String(payload, StandardCharsets.US_ASCII));
    }

    @Override
    public void send(JsonObject message) {
        // Through text, as on the wire.
        JsonObject received = json(message.toString());
        if (received.has("tick") && received.has("result"))
            replyTicks.add(received.remove("tick").getAsLong());
        sent.add(received);
        onSend.accept(lastSent());
    }

    @Override
    public void listen(Consumer<JsonObject> receiver) {
        this.receiver = receiver;
    }
}
