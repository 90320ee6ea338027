package scheddtop.sample.topic;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;

/**
 * One kind of evidence: a summary and a list of items, each a record that is stored as an ad.
 *
 * @param id its name in recordings
 * @param subject what it tells of, to follow "did not look at"
 * @param life for so long it is used, and then forgotten rather than shown as if it still held
 */
public record Topic<S extends Record, I extends Record>(
        String id, String subject, Class<S> summary, Class<I> item, Duration life) {
    /** The life of evidence that stands until it is replaced. */
    public static final Duration STANDING = Duration.ofDays(36_500);

    /** The life of what is fetched because a person asked why. */
    public static final Duration WHILE_ASKED = Duration.ofMinutes(10);

    /** Stands for the summary or the items of a topic that has none. */
    public record None() {}

    public static <I extends Record> Topic<None, I> ofItems(String id, String subject, Class<I> item, Duration life) {
        return new Topic<>(id, subject, None.class, item, life);
    }

    public static <S extends Record> Topic<S, None> ofSummary(
            String id, String subject, Class<S> summary, Duration life) {
        return new Topic<>(id, subject, summary, None.class, life);
    }

    public Evidence<S, I> with(long time, S whole, List<I> items) {
        return new Evidence<>(this, time, whole, List.copyOf(items));
    }

    public Evidence<S, I> withItems(long time, List<I> items) {
        return with(time, Form.of(summary).read(Evidence.SUMMARY, Ad.EMPTY), items);
    }

    public Evidence<S, I> withSummary(long time, S whole) {
        return with(time, whole, List.of());
    }

    /** An attribute that an earlier release did not store reads as absent: NaN, 0, false, empty or the first constant. */
    public Evidence<S, I> read(long time, Map<String, Ad> ads) {
        List<I> items = new ArrayList<>(ads.size());
        ads.forEach((name, ad) -> {
            if (!name.equals(Evidence.SUMMARY)) {
                items.add(Form.of(item).read(name, ad));
            }
        });
        return with(time, Form.of(summary).read(Evidence.SUMMARY, ads.getOrDefault(Evidence.SUMMARY, Ad.EMPTY)), items);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Topic<?, ?> that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }
}
