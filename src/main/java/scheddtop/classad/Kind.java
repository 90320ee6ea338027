package scheddtop.classad;

/** How an attribute's value is held. Booleans, lists and anything unevaluated are expressions. */
public enum Kind {
    INTEGER,
    REAL,
    STRING,
    EXPRESSION;

    public boolean isNumber() {
        return this == INTEGER || this == REAL;
    }
}
