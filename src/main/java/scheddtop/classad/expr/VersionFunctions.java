package scheddtop.classad.expr;

import java.util.List;

/** The ClassAd functions that compare versions, in which runs of digits count as numbers. */
final class VersionFunctions {
    private VersionFunctions() {}

    static Value call(String name, List<Value> arguments) {
        return TextFunctions.undefinedFirst(arguments, name.equals("version_in_range") ? 3 : 2, values -> {
            List<String> versions = values.stream().map(TextFunctions::spell).toList();
            int order = compare(versions.get(0), versions.get(1));
            return switch (name) {
                case "versioncmp" -> new Value.Int(order);
                case "versioneq" -> Value.of(order == 0);
                case "versiongt" -> Value.of(order > 0);
                case "versionge" -> Value.of(order >= 0);
                case "versionlt" -> Value.of(order < 0);
                case "versionle" -> Value.of(order <= 0);
                default -> Value.of(order >= 0 && compare(versions.get(0), versions.get(2)) <= 0);
            };
        });
    }

    /** As in HTCondor, the result is the difference of the deciding characters or lengths, not merely its sign. */
    private static int compare(String a, String b) {
        int at = 0;
        while (at < a.length() && charAt(a, at) == charAt(b, at)) {
            at++;
        }
        int start = at;
        while (start > 0 && isDigit(a, start - 1)) {
            start--;
        }
        boolean numbers = isDigit(a, start) && isDigit(b, start) && a.charAt(start) != '0' && b.charAt(start) != '0';
        int longer = numbers ? endOfDigits(a, at) - endOfDigits(b, at) : 0;
        return longer != 0 ? longer : charAt(a, at) - charAt(b, at);
    }

    private static int endOfDigits(String text, int from) {
        int end = from;
        while (isDigit(text, end)) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(String text, int at) {
        return Character.isDigit(charAt(text, at));
    }

    private static char charAt(String text, int at) {
        return at < text.length() ? text.charAt(at) : '\0';
    }
}
