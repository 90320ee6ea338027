package scheddtop.show.terminal;

import scheddtop.text.Printable;

/** What may stand in one cell of the screen. */
final class Glyphs {
    private static final String DRAWN = "┌┐└┘╭╮╰╯┤┬─│╌┊·…▲▼▸▾›◆●←→↑↓▁▂▃▄▅▆▇█▏▎▍▌▋▊▉■░▒▓";
    private static final String PLAIN = "++++..''++-|-:.~^v+->**<>^v__--==##   ####=:+*";

    private Glyphs() {}

    /** Anything that is not printable and exactly one cell wide is replaced, so that columns always line up. */
    static char narrow(int codePoint) {
        if (codePoint >= ' ' && codePoint <= '~') {
            return (char) codePoint;
        }
        boolean drawing = codePoint <= Character.MAX_VALUE && DRAWN.indexOf(codePoint) >= 0;
        int type = Character.getType(codePoint);
        boolean alphabet = (codePoint < 0x590 || (codePoint >= 0x1E00 && codePoint < 0x2028))
                && type != Character.NON_SPACING_MARK
                && type != Character.ENCLOSING_MARK;
        return drawing || (alphabet && Printable.isPrintable(codePoint)) ? (char) codePoint : Printable.REPLACEMENT;
    }

    static char ascii(char glyph) {
        if (glyph <= '~') {
            return glyph;
        }
        int drawn = DRAWN.indexOf(glyph);
        return drawn >= 0 ? PLAIN.charAt(drawn) : Printable.REPLACEMENT;
    }
}
