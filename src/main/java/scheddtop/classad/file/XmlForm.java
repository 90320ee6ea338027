package scheddtop.classad.file;

import java.io.StringReader;
import java.util.StringJoiner;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Literals;
import scheddtop.classad.expr.Value;

/** The output of {@code condor_status -xml}: one document, or several appended to one file. */
final class XmlForm {
    private static final String DOCUMENT_END = "</classads>";
    private static final int MAX_NESTING = 100;

    private final XMLStreamReader xml;

    private XmlForm(XMLStreamReader xml) {
        this.xml = xml;
    }

    static void read(String text, long firstLine, Consumer<Ad> each) throws AdSyntaxException {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        long line = firstLine;
        for (int from = 0; from >= 0; ) {
            int end = text.indexOf(DOCUMENT_END, from);
            int to = end < 0 ? text.length() : end + DOCUMENT_END.length();
            try {
                new XmlForm(factory.createXMLStreamReader(new StringReader(text.substring(from, to)))).document(each);
            } catch (XMLStreamException | NumberFormatException e) {
                long at = line
                        + (e instanceof XMLStreamException bad && bad.getLocation() != null
                                ? bad.getLocation().getLineNumber() - 1
                                : 0);
                throw end < 0
                        ? AdSyntaxException.cutOff(at)
                        : new AdSyntaxException(at, "this is not the XML that condor_status writes");
            }
            int next = text.indexOf("<?xml", to);
            line += text.substring(from, Math.max(from, next))
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            from = next;
        }
    }

    private void document(Consumer<Ad> each) throws XMLStreamException {
        Ad previous = Ad.EMPTY;
        while (xml.hasNext()) {
            if (xml.next() == XMLStreamConstants.START_ELEMENT
                    && xml.getLocalName().equals("c")) {
                previous = ad(previous, 0);
                each.accept(previous);
            }
        }
    }

    private Ad ad(Ad expected, int depth) throws XMLStreamException {
        AdBuilder ad = new AdBuilder(expected);
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            String name = xml.getAttributeValue(null, "n");
            if (name == null || xml.nextTag() != XMLStreamConstants.START_ELEMENT) {
                throw new XMLStreamException("an attribute lacks its name or value", xml.getLocation());
            }
            switch (xml.getLocalName()) {
                case "i" -> ad.integer(name, Long.parseLong(xml.getElementText().strip()));
                case "r" -> real(ad, name, xml.getElementText().strip());
                case "s" -> ad.string(name, xml.getElementText());
                default -> ad.expression(name, source(depth));
            }
            xml.nextTag();
        }
        return ad.build();
    }

    private static void real(AdBuilder ad, String name, String text) {
        if (text.endsWith("INF") || text.equals("NaN")) {
            ad.expression(name, "real(" + Literals.quote(text) + ")");
        } else {
            ad.real(name, Double.parseDouble(text));
        }
    }

    private String source(int depth) throws XMLStreamException {
        if (depth > MAX_NESTING) {
            throw new XMLStreamException("nested too deeply", xml.getLocation());
        }
        String tag = xml.getLocalName();
        if (tag.equals("c")) {
            return new Value.Nested(ad(Ad.EMPTY, depth + 1)).toString();
        }
        if (tag.equals("l")) {
            StringJoiner items = new StringJoiner(",", "{ ", " }");
            while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
                items.add(source(depth + 1));
            }
            return items.toString();
        }
        boolean truth = "t".equals(xml.getAttributeValue(null, "v"));
        String text = xml.getElementText();
        return switch (tag) {
            case "b" -> Boolean.toString(truth);
            case "un" -> "undefined";
            case "er" -> "error";
            case "s" -> Literals.quote(text);
            default -> text;
        };
    }
}
