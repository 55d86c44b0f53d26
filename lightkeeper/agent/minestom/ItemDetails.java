package lightkeeper.agent.minestom;

import com.google.gson.JsonObject;
import java.util.List;
import lightkeeper.agent.core.Args;
import lightkeeper.agent.core.Json;
import lightkeeper.agent.core.Refusal;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.component.DataComponent;
import net.minestom.server.component.DataComponents;
import net.minestom.server.item.ItemStack;
import net.minestom.server.item.component.CustomModelData;
import net.minestom.server.item.component.PotionContents;
import net.minestom.server.potion.PotionType;

/** An item's model data, glint, skull owner and potion. */
final class ItemDetails {
    private ItemDetails() {}

    static void describe(ItemStack item, boolean enchanted, JsonObject json) {
        CustomModelData model = item.get(DataComponents.CUSTOM_MODEL_DATA);
        List<?> values = model == null ? List.of() : model.floats().isEmpty() ? model.strings() : model.floats();
        PotionContents contents = item.get(DataComponents.POTION_CONTENTS);
        json.add("custom_model_data", Json.of(values.isEmpty() ? null : values.getFirst()));
        json.addProperty("glint", item.get(DataComponents.ENCHANTMENT_GLINT_OVERRIDE, enchanted));
        json.addProperty("skull_owner", owner(item, DataComponents.PROFILE));
        json.addProperty(
                "potion",
                contents == null || contents.potion() == null
                        ? null
                        : contents.potion().name());
    }

    static void apply(Args args, ItemStack.Builder item) {
        if (args.has("custom_model_data")) {
            boolean named = args.json().getAsJsonPrimitive("custom_model_data").isString();
            List<Float> numbers = named ? List.of() : List.of((float) args.getDouble("custom_model_data"));
            List<String> names = named ? List.of(args.getString("custom_model_data")) : List.of();
            item.set(DataComponents.CUSTOM_MODEL_DATA, new CustomModelData(numbers, List.of(), names, List.of()));
        }
        if (args.has("glint")) item.set(DataComponents.ENCHANTMENT_GLINT_OVERRIDE, args.getBoolean("glint"));
        if (args.has("skull_owner")) setOwner(item, DataComponents.PROFILE, args.getString("skull_owner"));
        if (args.has("potion")) {
            PotionType potion = PotionType.fromKey(args.getString("potion"));
            if (potion == null) throw Refusal.unknown(args.getString("potion"), "a potion", "healing");
            item.set(DataComponents.POTION_CONTENTS, new PotionContents(potion));
        }
    }

    /** Through NBT, because the class of a profile differs between versions. */
    private static <P> String owner(ItemStack item, DataComponent<P> component) {
        P profile = item.get(component);
        return profile != null
                        && component.encode(Transcoder.NBT, profile).orElseThrow() instanceof CompoundBinaryTag tag
                ? tag.getString("name", null)
                : null;
    }

    private static <P> void setOwner(ItemStack.Builder item, DataComponent<P> component, String name) {
        item.set(
                component,
                component
                        .decode(Transcoder.NBT, CompoundBinaryTag.empty().putString("name", name))
                        .orElseThrow());
    }
}
