package scheddtop.text;

/** Keeps text as one word on a shell's command line. */
public final class Shell {
    private Shell() {}

    public static String quote(String word) {
        return word.matches("[\\w@%+:,./-]+") ? word : "'" + Printable.of(word).replace("'", "'\\''") + "'";
    }
}
