package scheddtop.show.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes one JSON object on one line, in plain ASCII, with null for whatever is not known. */
final class Json {
    private static final JsonFactory FACTORY =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final JsonGenerator out;

    interface Body {
        void write() throws IOException;
    }

    interface Fields<T> {
        void write(T subject) throws IOException;
    }

    private Json(JsonGenerator out) {
        this.out = out;
    }

    /** A document of the current schema. */
    static String document(long time, Fields<Json> fields) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = FACTORY.createGenerator(text)) {
            out.setHighestNonEscapedChar('~');
            Json json = new Json(out);
            out.writeStartObject();
            json.number("schema", 1).text("time", TextReport.time(time));
            fields.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text + "\n";
    }

    Json text(String name, @Nullable String value) throws IOException {
        out.writeStringField(name, value == null || value.isEmpty() ? null : value);
        return this;
    }

    Json texts(String name, List<String> values) throws IOException {
        out.writeFieldName(name);
        out.writeArray(values.toArray(new String[0]), 0, values.size());
        return this;
    }

    Json wholeNumbers(String name, List<Long> values) throws IOException {
        out.writeFieldName(name);
        out.writeArray(values.stream().mapToLong(Long::longValue).toArray(), 0, values.size());
        return this;
    }

    Json truth(String name, boolean value) throws IOException {
        out.writeBooleanField(name, value);
        return this;
    }

    Json number(String name, double value) throws IOException {
        out.writeFieldName(name);
        if (Double.isFinite(value)) {
            out.writeNumber(Numbers.exact(value));
        } else {
            out.writeNull();
        }
        return this;
    }

    Json object(String name, Body fields) throws IOException {
        out.writeObjectFieldStart(name);
        fields.write();
        out.writeEndObject();
        return this;
    }

    <T> Json object(String name, Optional<T> subject, Fields<T> fields) throws IOException {
        return subject.isPresent() ? object(name, () -> fields.write(subject.get())) : text(name, null);
    }

    <T> Json objects(String name, List<T> subjects, Fields<T> fields) throws IOException {
        out.writeArrayFieldStart(name);
        for (T subject : subjects) {
            out.writeStartObject();
            fields.write(subject);
            out.writeEndObject();
        }
        out.writeEndArray();
        return this;
    }
}
