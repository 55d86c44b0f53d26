package lightkeeper.agent.bukkit;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import lightkeeper.agent.core.Json;
import org.bukkit.Bukkit;
import org.bukkit.plugin.Plugin;

/** Lists the plugins, and finds those that did not start. A server only logs that, and then runs on without them. */
@SuppressWarnings("deprecation") // Paper's successor to getDescription() is on no other server.
final class Plugins {
    private static final Path LOG = Path.of("logs", "latest.log");
    private static final Pattern ENTRY_START = Pattern.compile("(?m)^(?=\\[\\d\\d:|\\d{4}/\\d\\d/)");
    /** How the servers begin or end their report of an exception from onLoad or onEnable. */
    private static final Pattern THREW = Pattern.compile("\\(Is it up to date\\?\\)|\\] Error loading ");

    private static final Pattern LATER_FRAMES =
            Pattern.compile("(?m)(^\\s+at .*\\R)(?:^\\s+(?:at |\\.\\.\\. ).*\\R?)++");
    private static final String ENABLING = "] Enabling ";
    private static final int MAX_ENTRIES = 12;

    private Plugins() {}

    static List<JsonObject> describe(Plugin agent) {
        return Arrays.stream(Bukkit.getPluginManager().getPlugins())
                .filter(plugin -> plugin != agent)
                .map(plugin -> Json.object(
                        "name", plugin.getName(),
                        "version", plugin.getDescription().getVersion(),
                        "is_enabled", plugin.isEnabled(),
                        "description", Objects.toString(plugin.getDescription().getDescription(), ""),
                        "authors", plugin.getDescription().getAuthors()))
                .toList();
    }

    /** A paragraph for each jar in the plugin folder that is not running, with what the server logged about it. */
    static List<String> problems(Plugin agent) {
        Map<String, Plugin> loaded = new HashMap<>();
        for (Plugin plugin : Bukkit.getPluginManager().getPlugins()) loaded.put(jarOf(plugin), plugin);
        List<String> log = logEntries();
        List<String> problems = new ArrayList<>();
        for (String jar : new TreeSet<>(
                List.of(agent.getDataFolder().getParentFile().list((folder, name) -> name.endsWith(".jar"))))) {
            Plugin plugin = loaded.get(jar);
            if (plugin == null) {
                problems.add(explain("the plugin " + jar + " did not load", about(log, jar)));
                continue;
            }
            // Spigot leaves a plugin enabled when its onEnable throws, and every server does when its onLoad does.
            List<String> threw = about(log, plugin.getName(), jar).stream()
                    .filter(entry -> THREW.matcher(entry).find())
                    .toList();
            if (!threw.isEmpty() || !plugin.isEnabled()) {
                problems.add(explain(
                        "the plugin " + plugin.getName() + " did not enable",
                        threw.isEmpty() ? whileEnabling(log, plugin) : threw));
            }
        }
        return problems;
    }

    /** Only the name, because Paper may load a remapped copy from another folder. "" for a plugin that another made. */
    private static String jarOf(Plugin plugin) {
        CodeSource source = plugin.getClass().getProtectionDomain().getCodeSource();
        if (source == null || source.getLocation() == null) return "";
        try {
            return new File(Objects.toString(source.getLocation().toURI().getPath(), "")).getName();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("the jar of " + plugin.getName() + " has no path", e);
        }
    }

    /** From the file, because most reasons are logged before any plugin can listen. */
    private static List<String> logEntries() {
        try {
            return Files.exists(LOG)
                    ? List.of(ENTRY_START.split(new String(Files.readAllBytes(LOG), StandardCharsets.UTF_8)))
                    : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> about(List<String> log, String... names) {
        String any = Arrays.stream(names).map(Pattern::quote).collect(Collectors.joining("|"));
        Pattern mention = Pattern.compile("(?<![\\w-])(" + any + ")(?![\\w-])");
        return log.stream()
                .filter(entry ->
                        mention.matcher(entry.lines().findFirst().orElse("")).find())
                .toList();
    }

    /** All that was logged in its turn, because not every server marks a plugin's lines with its name. */
    private static List<String> whileEnabling(List<String> log, Plugin plugin) {
        String own = ENABLING + plugin.getName() + " ";
        return log.stream()
                .dropWhile(entry -> !entry.contains(own))
                .takeWhile(entry -> entry.contains(own) || !entry.contains(ENABLING))
                .toList();
    }

    private static String explain(String problem, List<String> entries) {
        if (entries.isEmpty()) return problem + ", and the server did not say why.";
        String said = String.join("", entries.subList(0, Math.min(MAX_ENTRIES, entries.size())));
        return problem + ". The server said:\n"
                + LATER_FRAMES.matcher(said).replaceAll("$1").indent(2).stripTrailing();
    }
}
