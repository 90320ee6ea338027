package scheddtop.sample.topic;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import scheddtop.classad.Ad;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** What was learnt on one topic at one time. It replaces whatever was known on that topic before. */
public record Evidence<S extends Record, I extends Record>(Topic<S, I> topic, long time, S summary, List<I> items) {
    /** The name under which the summary is stored. */
    static final String SUMMARY = "";

    public Evidence<S, I> at(long moment) {
        return new Evidence<>(topic, moment, summary, items);
    }

    public Sample.Evidence about(DaemonId daemon) {
        return new Sample.Evidence(time, daemon, topic.id(), ads());
    }

    public Sample.PoolEvidence aboutPool(String pool) {
        return new Sample.PoolEvidence(time, pool, topic.id(), ads());
    }

    /** The stored form. Items keep their order. */
    public Map<String, Ad> ads() {
        Map<String, Ad> ads = new LinkedHashMap<>();
        if (!(summary instanceof Topic.None)) {
            ads.put(SUMMARY, Form.of(topic.summary()).write(summary));
        }
        Form<I> form = Form.of(topic.item());
        for (I item : items) {
            ads.put(form.nameOf(item).orElseGet(() -> Integer.toString(ads.size() + 1)), form.write(item));
        }
        return Collections.unmodifiableMap(ads);
    }

    /** The same with each text replaced according to what it {@link Holds}, and each daemon's own ad rewritten. */
    public Evidence<S, I> rewritten(BiFunction<Holds.Text, String, String> texts, UnaryOperator<Ad> ads) {
        return topic.with(
                time,
                Form.of(topic.summary()).rewrite(summary, texts, ads),
                items.stream()
                        .map(item -> Form.of(topic.item()).rewrite(item, texts, ads))
                        .toList());
    }
}
