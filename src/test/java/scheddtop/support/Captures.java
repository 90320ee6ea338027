package scheddtop.support;

import static java.lang.Double.NaN;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.classad.Kind;
import scheddtop.classad.file.AdSyntaxException;
import scheddtop.classad.file.AdText;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.period.Digester;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.store.recording.SampleRecorder;

/** Real ads under known loads, and ways of making more from them. */
public final class Captures {
    public static final Path DIRECTORY = Path.of("src/test/resources/captures");
    public static final DaemonId AP1 = schedd("ap1@lab.test");
    public static final long START = 1_800_000_000_000L;

    private Captures() {}

    public static DaemonId schedd(String name) {
        return new DaemonId(DaemonType.SCHEDD, name, "");
    }

    public static String file(String name) {
        return DIRECTORY.resolve(name).toString();
    }

    public static String text(String name) {
        try {
            return Files.readString(DIRECTORY.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static List<Ad> parse(String text) {
        List<Ad> ads = new ArrayList<>();
        try {
            AdText.read(text, ads::add);
        } catch (AdSyntaxException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return ads;
    }

    public static Ad ad(String name) {
        return parse(text(name)).get(0);
    }

    /** An ad with some attributes replaced or added, each given as {@code Name = value}. */
    public static Ad with(Ad ad, String... lines) {
        AdBuilder changes = new AdBuilder();
        Arrays.stream(lines).forEach(changes::line);
        Ad changed = changes.build();
        AdBuilder builder = new AdBuilder(ad);
        for (int slot = 0; slot < ad.size(); slot++) {
            int replacement = changed.layout().slot(ad.layout().name(slot));
            copy(replacement < 0 ? ad : changed, replacement < 0 ? slot : replacement, builder);
        }
        IntStream.range(0, changed.size())
                .filter(slot -> !ad.has(changed.layout().name(slot)))
                .forEach(slot -> copy(changed, slot, builder));
        return builder.build();
    }

    /** The ad that so many repeats of a capture's interval would give. */
    public static Ad repeated(Ad before, Ad after, int times) {
        AdBuilder builder = new AdBuilder(after);
        for (int slot = 0; slot < after.size(); slot++) {
            String name = after.layout().name(slot);
            boolean counter = after.layout().kind(slot).isNumber()
                    && !name.startsWith("Total")
                    && !name.startsWith("Recent")
                    && !name.endsWith("Max")
                    && !name.endsWith("Running");
            double start = before.numberOr(name, 0);
            if (counter && after.number(slot) > start) {
                builder.number(name, after.layout().kind(slot), start + times * (after.number(slot) - start));
            } else {
                copy(after, slot, builder);
            }
        }
        return builder.build();
    }

    public static void copy(Ad from, int slot, AdBuilder to) {
        Kind kind = from.layout().kind(slot);
        if (kind.isNumber()) {
            to.number(from.layout().name(slot), kind, from.number(slot));
        } else {
            to.text(from.layout().name(slot), kind, from.text(slot));
        }
    }

    public static Sample.Reading reading(DaemonId daemon, double seconds, Ad ad) {
        return new Sample.Reading(
                at(seconds),
                daemon,
                Source.DIRECT,
                ad,
                List.of(),
                new Poll(0.004, "unauthenticated@unmapped", NaN, NaN, NaN));
    }

    public static long at(double seconds) {
        return START + (long) (seconds * 1000);
    }

    public static Criteria criteria() {
        return new Criteria(Rules.ALL, Map.of(), new NameFilter(List.of()), null, List.of());
    }

    /** What a capture's two ads amount to. */
    public static PoolStatus poolStatus(String capture) {
        Monitor monitor = new Monitor(criteria());
        monitor.accept(reading(AP1, 0, ad(capture + "/before.ad")));
        monitor.accept(reading(AP1, 5, ad(capture + "/after.ad")));
        return monitor.poolStatus(at(5));
    }

    /** Records samples as a running recorder does, with its monitor's digests. */
    public static Consumer<Sample> judgedInto(SampleRecorder recorder) {
        Monitor monitor = new Monitor(criteria());
        Digester digester = new Digester(criteria(), recorder::attach);
        return recorder.andThen(
                sample -> monitor.accept(sample).ifPresent(result -> digester.add(result.daemon(), sample, monitor)));
    }
}
