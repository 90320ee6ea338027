package scheddtop.collect.cedar;

import java.util.ArrayList;
import java.util.List;
import scheddtop.classad.Literals;

/** An ad to be sent, as the lines that go on the wire. */
final class Request {
    private final List<String> lines = new ArrayList<>();

    Request string(String name, String value) {
        return expression(name, Literals.quote(value));
    }

    Request integer(String name, long value) {
        return expression(name, Long.toString(value));
    }

    Request expression(String name, String source) {
        lines.add(name + " = " + source);
        return this;
    }

    List<String> lines() {
        return lines;
    }
}
