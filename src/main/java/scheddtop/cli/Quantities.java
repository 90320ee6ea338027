package scheddtop.cli;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the numbers with units that options take. */
final class Quantities {
    static final Duration SHORTEST_DELAY = Duration.ofMillis(100);
    static final Duration LONGEST_DELAY = Duration.ofDays(1);
    private static final Pattern QUANTITY = Pattern.compile("(\\d{0,12}\\.?\\d{1,6})\\s*([a-z]*)");

    private Quantities() {}

    /** Seconds, or a number with s, m, h or d. */
    static final class Span implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return read(text)
                    .orElseThrow(() ->
                            new TypeConversionException("'" + text + "' is not a time such as 5, 90s, 15m or 12h"));
        }

        static Optional<Duration> read(String text) {
            return amount(text, Map.of("", 1000L, "s", 1000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L))
                    .map(Duration::ofMillis);
        }
    }

    /** Bytes, or a number with K, M or G. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return amount(
                            text.replaceFirst("(?i)i?b$", ""),
                            Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30))
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not a size such as 500M or 2G"));
        }
    }

    /** How many times to do something, where 0 is for no end. */
    static final class Repeats implements ITypeConverter<Long> {
        static final long ENDLESS = Long.MAX_VALUE;

        @Override
        public Long convert(String text) {
            if (!text.matches("\\d{1,18}")) {
                throw new TypeConversionException("'" + text + "' is not 0, for no end, or a whole number above it");
            }
            long count = Long.parseLong(text);
            return count == 0 ? ENDLESS : count;
        }
    }

    static boolean isDelay(Duration delay) {
        return delay.compareTo(SHORTEST_DELAY) >= 0 && delay.compareTo(LONGEST_DELAY) <= 0;
    }

    private static Optional<Long> amount(String text, Map<String, Long> units) {
        Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
        Long unit = quantity.matches() ? units.get(quantity.group(2)) : null;
        long amount = unit == null ? 0 : (long) (Double.parseDouble(quantity.group(1)) * unit);
        return amount > 0 ? Optional.of(amount) : Optional.empty();
    }
}
