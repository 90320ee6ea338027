package scheddtop.show.report;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import scheddtop.text.Printable;
import scheddtop.text.Wrapping;

/** Blocks of text that can be written plainly or as Markdown. Whatever they hold stays text in both. */
public record Document(List<Block> blocks) {
    private static final int WIDTH = 80;

    public sealed interface Block {
        Stream<String> plain(int width);

        Stream<String> markdown();
    }

    public record Paragraph(String text) implements Block {
        @Override
        public Stream<String> plain(int width) {
            return Wrapping.lines(Printable.of(text), width).stream();
        }

        @Override
        public Stream<String> markdown() {
            return Stream.of(escape(text));
        }
    }

    /** A point, with the lines that belong under it. */
    public record Item(String heading, List<String> lines) implements Block {
        @Override
        public Stream<String> plain(int width) {
            return Stream.concat(
                    new Paragraph(heading).plain(width), lines.stream().flatMap(line -> hanging("  ", line, width)));
        }

        @Override
        public Stream<String> markdown() {
            return Stream.concat(
                    Stream.of("**" + escape(heading) + "**", ""), lines.stream().map(line -> "- " + escape(line)));
        }
    }

    /** Lines that each stand alone. */
    public record Facts(List<String> lines) implements Block {
        @Override
        public Stream<String> plain(int width) {
            return lines.stream().flatMap(line -> hanging("", line, width));
        }

        @Override
        public Stream<String> markdown() {
            return lines.stream().map(line -> "- " + escape(line));
        }
    }

    /** Lines whose columns must line up. */
    public record Figure(List<String> lines) implements Block {
        @Override
        public Stream<String> plain(int width) {
            return lines.stream().map(Printable::of);
        }

        @Override
        public Stream<String> markdown() {
            String fence = "`"
                    .repeat(3
                            + (int) lines.stream()
                                    .mapToLong(line ->
                                            line.chars().filter(c -> c == '`').count())
                                    .max()
                                    .orElse(0));
            return Stream.of(Stream.of(fence), plain(0), Stream.of(fence)).flatMap(part -> part);
        }
    }

    public String plain() {
        return plain(WIDTH);
    }

    public String plain(int width) {
        return join(block -> block.plain(width));
    }

    public String markdown() {
        return join(Block::markdown);
    }

    /** The lines that a block takes in plain text, with the gap after it. */
    static long height(Block block) {
        return block.plain(WIDTH).count() + 1;
    }

    private String join(Function<Block, Stream<String>> lines) {
        return blocks.stream()
                .map(block -> lines.apply(block).collect(joining("\n")))
                .collect(joining("\n\n", "", "\n"));
    }

    private static Stream<String> hanging(String indent, String text, int width) {
        List<String> lines = Wrapping.lines(Printable.of(text), width - indent.length() - 2);
        return IntStream.range(0, lines.size()).mapToObj(i -> indent + (i == 0 ? "" : "  ") + lines.get(i));
    }

    /** Besides the marks themselves, this breaks what would become a link, a mention or a list. */
    private static String escape(String text) {
        return Printable.of(text)
                .strip()
                .replaceAll("[\\\\`*_\\[\\]<>|~&#$@]|:(?=//)|(?<=www)\\.|^[-+=]|(?<=^\\d{1,9})[.)]", "\\\\$0");
    }
}
