package scheddtop.text;

/** The order in which people count: ap2 comes before ap10. */
public final class NaturalOrder {
    private NaturalOrder() {}

    /** Letter case is ignored, so different names may compare as equal. */
    public static int compare(String a, String b) {
        int i = 0;
        int j = 0;
        while (i < a.length() && j < b.length()) {
            int digitsOfA = digitsFrom(a, i);
            int digitsOfB = digitsFrom(b, j);
            if (digitsOfA > 0 && digitsOfB > 0 && digitsOfA != digitsOfB) {
                return digitsOfA - digitsOfB;
            }
            for (int left = Math.max(1, Math.min(digitsOfA, digitsOfB)); left > 0; left--) {
                int order = Character.toLowerCase(a.charAt(i++)) - Character.toLowerCase(b.charAt(j++));
                if (order != 0) {
                    return order;
                }
            }
        }
        return (a.length() - i) - (b.length() - j);
    }

    private static int digitsFrom(String text, int from) {
        int to = from;
        while (to < text.length() && text.charAt(to) >= '0' && text.charAt(to) <= '9') {
            to++;
        }
        return to - from;
    }
}
