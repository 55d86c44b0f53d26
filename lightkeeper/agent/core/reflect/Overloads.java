package lightkeeper.agent.core.reflect;

import com.google.gson.JsonElement;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import lightkeeper.agent.core.Refusal;
import lightkeeper.agent.core.reflect.Conversion.Fit;

/**
 * Chooses among overloads as the Java compiler does: first without boxing, then with it, then with variable arity, and
 * of those that apply, the most specific. Only if Java would find none are a Python value's alternatives tried.
 */
final class Overloads {
    /** A member that can take the arguments. {@code types} has the type that each argument was converted to. */
    record Match(Member member, boolean spread, List<Class<?>> types, List<Conversion> conversions) {
        Object[] arguments() {
            List<Object> values = conversions.stream().map(Conversion::value).collect(Collectors.toList());
            if (!spread) return values.toArray();
            int fixed = member.parameters().size() - 1;
            List<Object> packed = new ArrayList<>(values.subList(0, fixed));
            packed.add(ToJava.array(types.get(types.size() - 1), values.subList(fixed, values.size())));
            return packed.toArray();
        }

        private int phase() {
            Fit worst = conversions.stream()
                    .map(Conversion::fit)
                    .max(Comparator.naturalOrder())
                    .orElse(Fit.SUBTYPE);
            if (worst == Fit.CONVERTED) return spread ? 5 : 4;
            return spread ? 3 : worst == Fit.BOXED ? 2 : 1;
        }

        private boolean isAsSpecificAs(Match other) {
            return IntStream.range(0, types.size()).allMatch(index -> {
                int nearer = index < conversions.size()
                        ? conversions
                                .get(index)
                                .fit()
                                .compareTo(other.conversions.get(index).fit())
                        : 0;
                return nearer < 0 || (nearer == 0 && Types.isSubtype(types.get(index), other.types.get(index)));
            });
        }
    }

    private Overloads() {}

    /** {@code what} names the members in a refusal, such as "shop.Till.pay". */
    static Match choose(String what, List<Member> members, List<JsonElement> arguments, ToJava toJava) {
        List<Match> matches = members.stream()
                .flatMap(member ->
                        Stream.of(match(member, false, arguments, toJava), match(member, true, arguments, toJava)))
                .filter(Objects::nonNull)
                .toList();
        int phase = matches.stream().mapToInt(Match::phase).min().orElse(0);
        List<Match> applicable =
                matches.stream().filter(match -> match.phase() == phase).toList();
        List<Match> best = applicable.stream()
                .filter(match -> applicable.stream().allMatch(match::isAsSpecificAs))
                .toList();
        if (best.size() == 1) return best.get(0);

        String given = arguments.stream().map(toJava::describe).collect(Collectors.joining(", ", "(", ")"));
        if (matches.isEmpty()) throw Refusal.invalid(what + " cannot take " + given + ". It takes:" + list(members));
        throw Refusal.invalid(what + given + " is ambiguous. Choose an overload with server.java.cast(value, type):"
                + list(applicable.stream().map(Match::member).toList()));
    }

    static String list(List<Member> members) {
        return members.stream()
                .map(member -> "\n  " + member.signature())
                .sorted()
                .collect(Collectors.joining());
    }

    private static Match match(Member member, boolean spread, List<JsonElement> arguments, ToJava toJava) {
        List<Type> parameters = member.parameters();
        int last = parameters.size() - 1;
        if (spread ? !member.isVarargs() || arguments.size() < last : arguments.size() != parameters.size())
            return null;
        List<Class<?>> types = new ArrayList<>();
        List<Conversion> conversions = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            Type type = spread && index >= last ? Types.element(parameters.get(last), 0) : parameters.get(index);
            Conversion conversion = toJava.convert(arguments.get(index), type);
            if (conversion == null) return null;
            types.add(Types.erasure(type));
            conversions.add(conversion);
        }
        // Java compares the variable parameter too, even if no argument went to it.
        if (spread) types.add(Types.erasure(Types.element(parameters.get(last), 0)));
        return new Match(member, spread, types, conversions);
    }
}
