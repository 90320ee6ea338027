package scheddtop.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.toml.TomlFactory;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A TOML file as a flat list of its values, each able to say where it stands. It is read with the streaming parser,
 * because building an object mapper would delay the first frame by a third of a second.
 */
public final class Toml {
    private static final int MAX_BYTES = 1 << 20;

    private final String file;
    private final List<String> lines;
    private final List<Entry> entries = new ArrayList<>();

    /** One key and its value: a String, a Double, a Boolean or a List of those. */
    public final class Entry {
        private final List<String> path;
        private final Object value;

        private Entry(List<String> path, Object value) {
            this.path = path;
            this.value = value;
        }

        /** The tables that it is in and then its key, in lower case. */
        public List<String> path() {
            return path;
        }

        public String key() {
            return path.get(path.size() - 1);
        }

        public String text() throws SettingException {
            return as(String.class, "text in quotes");
        }

        public double number() throws SettingException {
            return as(Double.class, "a number");
        }

        public boolean truth() throws SettingException {
            return as(Boolean.class, "true or false");
        }

        /** A list of texts; a single text counts as a list of one. */
        public List<String> texts() throws SettingException {
            List<?> items = value instanceof List<?> list ? list : List.of(value);
            if (!items.stream().allMatch(String.class::isInstance)) {
                throw mistake(key() + " must be a list of texts in quotes");
            }
            return items.stream().map(String.class::cast).toList();
        }

        /** The choice that a word names, in any letter case. */
        public <T> T choose(String word, String what, Collection<T> choices, Function<T, String> name)
                throws SettingException {
            return choices.stream()
                    .filter(choice -> name.apply(choice).equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() -> mistake("unknown " + what + " '" + word + "'; choose from "
                            + choices.stream().map(name).collect(joining(", "))));
        }

        public SettingException mistake(String what) {
            return new SettingException(file + ", line " + line() + ": " + what);
        }

        private <T> T as(Class<T> type, String wanted) throws SettingException {
            if (!type.isInstance(value)) {
                throw mistake(key() + " must be " + wanted);
            }
            return type.cast(value);
        }

        /** The parser keeps no positions, so each part of the path is looked for from the line of the one before. */
        private int line() {
            int at = 0;
            for (int depth = 0; depth < path.size(); depth++) {
                String ending = depth == path.size() - 1 ? "=" : "[].=]";
                Pattern part = Pattern.compile(
                        "(?i)^[^#]*?(?<![\\w-])" + Pattern.quote(path.get(depth)) + "[\"']?\\s*" + ending);
                at = IntStream.range(at, lines.size())
                        .filter(i -> part.matcher(lines.get(i)).find())
                        .findFirst()
                        .orElse(at);
            }
            return at + 1;
        }
    }

    private Toml(String file, String text) {
        this.file = file;
        this.lines = text.lines().toList();
    }

    public static List<Entry> read(Path file) throws SettingException {
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        } catch (IOException e) {
            throw new SettingException(file + ": " + FileProblem.of(e));
        }
    }

    public static List<Entry> read(String file, InputStream in) throws SettingException, IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new SettingException(file + ": larger than 1 MiB, so it cannot be the right file");
        }
        Toml toml = new Toml(file, decode(file, bytes).replace("\uFEFF", ""));
        try (JsonParser parser = new TomlFactory().createParser(String.join("\n", toml.lines) + "\n")) {
            parser.nextToken();
            toml.table(parser, List.of());
        } catch (JsonProcessingException e) {
            String line = e.getLocation() == null
                    ? ""
                    : ", line " + Math.min(e.getLocation().getLineNr(), toml.lines.size());
            throw new SettingException(file + line + ": not valid TOML (" + e.getOriginalMessage()
                    + "); write key = \"text\", key = 5 or [table]");
        }
        return toml.entries;
    }

    /** UTF-16 without a byte-order mark is valid UTF-8, and shows by its zero bytes. */
    private static String decode(String file, byte[] bytes) throws SettingException {
        String text = new String(bytes, UTF_8);
        if (text.contains("\0") || !Arrays.equals(text.getBytes(UTF_8), bytes)) {
            long line = text.split("[\0\uFFFD]", 2)[0]
                            .chars()
                            .filter(c -> c == '\n')
                            .count()
                    + 1;
            throw new SettingException(file + ", line " + line + ": not UTF-8; save the file in that encoding");
        }
        return text;
    }

    private void table(JsonParser parser, List<String> outer) throws IOException {
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            List<String> path = Stream.concat(
                            outer.stream(), Stream.of(parser.currentName().toLowerCase(Locale.ROOT)))
                    .toList();
            if (parser.nextToken() == JsonToken.START_OBJECT) {
                table(parser, path);
            } else {
                entries.add(new Entry(path, value(parser)));
            }
        }
    }

    private static Object value(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_ARRAY) {
            List<Object> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(value(parser));
            }
            return items;
        }
        if (token == JsonToken.START_OBJECT) {
            parser.skipChildren();
            return Map.of();
        }
        return token.isNumeric()
                ? (Object) parser.getDoubleValue()
                : token.isBoolean() ? (Object) parser.getBooleanValue() : parser.getText();
    }
}
