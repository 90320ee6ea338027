package scheddtop.text;

/** How a number is written for people. A number that is not known is a dash in every unit. */
public enum Unit {
    COUNT,
    /** From 0 to 1, written as a percentage. */
    SHARE,
    /** A measured time, from microseconds up. */
    SECONDS,
    /** A time of which whole seconds are enough. */
    AGE,
    PER_SECOND,
    BYTES,
    /** A multiple of something. */
    TIMES,
    /** Any number, to about four digits. */
    PLAIN;

    public static final String ABSENT = "-";

    public String format(double value) {
        if (!Double.isFinite(value)) {
            return ABSENT;
        }
        return switch (this) {
            case COUNT -> grouped(Math.round(value));
            case SHARE -> Math.round(value * 100) + "%";
            case SECONDS -> seconds(value);
            case AGE -> age(Math.max(0, value));
            case PER_SECOND -> value < 99.95 ? fixed(value, 1) : grouped(Math.round(value));
            case BYTES -> bytes(value);
            case TIMES -> fixed(value, value < 2.95 ? 1 : 0) + "x";
            case PLAIN -> plain(value);
        };
    }

    /** A count with its noun, such as "1 job" or "2,000 jobs". */
    public static String count(double count, String noun) {
        return COUNT.format(count) + " " + noun + (Math.round(count) == 1 ? "" : "s");
    }

    /** Spelled by hand because String.format, for every cell of every frame, would be most of the drawing time. */
    public static String fixed(double value, int decimals) {
        long scale = (long) Math.pow(10, decimals);
        long scaled = Math.round(Math.abs(value) * scale);
        String fraction =
                decimals == 0 ? "" : "." + Long.toString(scale + scaled % scale).substring(1);
        return (value < 0 && scaled > 0 ? "-" : "") + scaled / scale + fraction;
    }

    private static String grouped(long value) {
        StringBuilder digits = new StringBuilder(Long.toString(value));
        for (int at = digits.length() - 3; at > (value < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    private static String seconds(double value) {
        if (value < 0.9995) {
            return value > 0 && value < 0.0000995
                    ? fixed(value * 1e6, 0) + "us"
                    : fixed(value * 1000, value > 0 && value < 0.000995 ? 1 : 0) + "ms";
        }
        return value < 9.95 ? fixed(value, 1) + "s" : age(value);
    }

    private static String age(double value) {
        if (value < 99.5) {
            return Math.round(value) + "s";
        }
        if (value < 99.5 * 60) {
            return Math.round(value / 60) + "m";
        }
        return value < 48 * 3600 ? Math.round(value / 3600) + "h" : Math.round(value / 86_400) + "d";
    }

    private static String bytes(double value) {
        int power = 0;
        double scaled = value;
        for (; scaled >= 999.5 && power < 5; power++) {
            scaled /= 1024;
        }
        return fixed(scaled, power > 0 && scaled < 9.95 ? 1 : 0) + "BKMGTP".charAt(power);
    }

    private static String plain(double value) {
        double size = Math.abs(value);
        if (value == Math.rint(value) || size >= 1000) {
            return grouped(Math.round(value));
        }
        return fixed(value, Math.min(6, 3 - (int) Math.floor(Math.log10(size))));
    }
}
