package scheddtop.show.terminal;

/** A rectangle of cells. Its size is never negative, so layouts need no care in a tiny window. */
public record Area(int x, int y, int width, int height) {
    public Area {
        width = Math.max(0, width);
        height = Math.max(0, height);
    }

    public Area top(int rows) {
        return new Area(x, y, width, Math.min(rows, height));
    }

    public Area belowTop(int rows) {
        return new Area(x, y + top(rows).height, width, height - top(rows).height);
    }

    public Area left(int columns) {
        return new Area(x, y, Math.min(columns, width), height);
    }

    public Area afterLeft(int columns) {
        return new Area(x + left(columns).width, y, width - left(columns).width, height);
    }

    /** One of so many side-by-side parts, all equally wide but the last. */
    public Area column(int index, int count) {
        return index == count - 1
                ? afterLeft(index * (width / count))
                : afterLeft(index * (width / count)).left(width / count);
    }

    public Area row(int index, int count) {
        return belowTop(height * index / count).top(height * (index + 1) / count - height * index / count);
    }

    public Area inside() {
        return new Area(x + 1, y + 1, width - 2, height - 2);
    }

    public boolean contains(int column, int row) {
        return column >= x && column < x + width && row >= y && row < y + height;
    }
}
