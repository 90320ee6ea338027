package scheddtop.classad;

/** Makes an ad that has another's names, and some values changed. */
public final class AdEditor {
    private final Layout layout;
    private final double[] numbers;
    private final String[] texts;

    AdEditor(Layout layout, double[] numbers, String[] texts) {
        this.layout = layout;
        this.numbers = numbers.clone();
        this.texts = texts.clone();
    }

    public double number(int slot) {
        return numbers[slot];
    }

    public void setNumber(int slot, double value) {
        numbers[slot] = value;
    }

    public void setText(int slot, String text) {
        texts[layout.textIndex(slot)] = text;
        numbers[slot] = Literals.numberOfText(layout.kind(slot), text);
    }

    /** Finishes the ad. The editor must not be used afterwards. */
    public Ad build() {
        return new Ad(layout, numbers, texts);
    }
}
