package scheddtop.classad.file;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.util.StringJoiner;
import java.util.function.Consumer;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Literals;
import scheddtop.classad.expr.Value;

/** The output of {@code condor_status -json}: objects, alone or in arrays. */
final class JsonForm {
    private static final JsonFactory FACTORY = new JsonFactory();
    private static final String EXPRESSION_START = "/Expr(";
    private static final String EXPRESSION_END = ")/";

    private JsonForm() {}

    /** Reads the one array or object that starts at an offset, and returns the offset of its end. */
    static int read(String text, int start, long firstLine, Consumer<Ad> each) throws AdSyntaxException {
        Ad previous = Ad.EMPTY;
        try (StringReader rest = new StringReader(text);
                JsonParser json = FACTORY.createParser(rest)) {
            var unused = rest.skip(start);
            do {
                if (json.nextToken() == JsonToken.START_OBJECT) {
                    previous = ad(json, previous);
                    each.accept(previous);
                }
            } while (!json.getParsingContext().inRoot());
            return start + (int) json.currentTokenLocation().getCharOffset();
        } catch (IOException e) {
            JsonLocation where = e instanceof JsonProcessingException syntax ? syntax.getLocation() : null;
            long line = firstLine + (where == null ? 0 : where.getLineNr() - 1);
            boolean atEnd = where != null
                    && (where.getLineNr()
                            >= text.substring(start).strip().lines().count());
            throw atEnd && !text.stripTrailing().endsWith("]")
                    ? AdSyntaxException.cutOff(line)
                    : new AdSyntaxException(line, "this is not valid JSON");
        }
    }

    private static Ad ad(JsonParser json, Ad expected) throws IOException {
        AdBuilder ad = new AdBuilder(expected);
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            String name = json.currentName();
            JsonToken token = json.nextToken();
            if (token == JsonToken.VALUE_NUMBER_INT && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
                ad.integer(name, json.getLongValue());
            } else if (token.isNumeric()) {
                ad.real(name, json.getDoubleValue());
            } else if (token == JsonToken.VALUE_STRING && !isExpression(json.getText())) {
                ad.string(name, json.getText());
            } else {
                ad.expression(name, source(json));
            }
        }
        return ad.build();
    }

    private static String source(JsonParser json) throws IOException {
        String text = json.getText();
        return switch (json.currentToken()) {
            case VALUE_NULL -> "undefined";
            case VALUE_STRING ->
                isExpression(text)
                        ? text.substring(EXPRESSION_START.length(), text.length() - EXPRESSION_END.length())
                        : Literals.quote(text);
            case START_OBJECT -> new Value.Nested(ad(json, Ad.EMPTY)).toString();
            case START_ARRAY -> {
                StringJoiner items = new StringJoiner(",", "{ ", " }");
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(source(json));
                }
                yield items.toString();
            }
            default -> text;
        };
    }

    private static boolean isExpression(String text) {
        return text.startsWith(EXPRESSION_START) && text.endsWith(EXPRESSION_END);
    }
}
