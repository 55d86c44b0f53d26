package lightkeeper.agent.minestom;

import com.google.gson.JsonElement;
import java.util.Objects;
import lightkeeper.agent.core.Json;
import net.kyori.adventure.text.Component;
import net.kyori.adventure.text.TextComponent;
import net.kyori.adventure.text.serializer.gson.GsonComponentSerializer;
import net.minestom.server.adventure.MinestomAdventure;
import net.minestom.server.entity.Player;

/** Components in the protocol's form. The test process reads them by the rule that it has for chat. */
final class Texts {
    private Texts() {}

    static JsonElement of(Component text) {
        return isLiteral(text)
                ? Json.of(ValueEncoders.plain(text))
                : Json.object("json", GsonComponentSerializer.gson().serialize(text));
    }

    /** As Minestom would send it to {@code viewer}, who is null for a text that is no one player's. */
    static JsonElement of(Component text, Player viewer) {
        if (viewer == null || !Translation.isAutomatic()) return of(text);
        return of(MinestomAdventure.COMPONENT_TRANSLATOR.apply(
                text, Objects.requireNonNullElseGet(viewer.getLocale(), MinestomAdventure::getDefaultLocale)));
    }

    private static boolean isLiteral(Component text) {
        return text instanceof TextComponent && text.children().stream().allMatch(Texts::isLiteral);
    }
}
