package scheddtop.measure.reasons;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import scheddtop.classad.Ad;
import scheddtop.classad.Release;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.SettingValue;

/**
 * What a schedd says of itself that bears on its idle jobs.
 *
 * @param ad its latest ad, and {@code counted} the one of its last job count, on which it evaluates its own limits
 * @param stopping whether it has been told to stop once its running jobs end
 * @param requestsPerCycle the most matches that it asks for, for each submitter and cycle, by {@code requestsSetting}
 * @param userRecords by the user's full name
 */
public record ScheddState(
        Ad ad,
        Ad counted,
        boolean stopping,
        boolean hasRouter,
        boolean flocks,
        double requestsPerCycle,
        String requestsSetting,
        Map<String, Ad> userRecords) {

    private static final int USERS_SHARING_UPLOADS = 5;

    public static ScheddState of(
            Ad ad,
            Ad counted,
            boolean draining,
            Function<CondorSetting, SettingValue> settings,
            Map<String, Ad> userRecords) {
        double places = counted.number("MaxJobsRunning") - ad.numberOr("ShadowsRunning", 0);
        double perUser = uploadsPerUser(ad, settings);
        boolean byUploads = perUser > 0 && (isNaN(places) || places >= perUser);
        return new ScheddState(
                ad,
                counted,
                draining
                        || (ad.number("MaxJobsRunning") == 0
                                && settings.apply(CondorSetting.MAX_JOBS_RUNNING)
                                                .number()
                                        != 0),
                hasRouter(settings.apply(CondorSetting.DAEMON_LIST)),
                !settings.apply(CondorSetting.FLOCK_TO).text().isBlank(),
                byUploads ? perUser : places,
                (byUploads ? CondorSetting.MAX_CONCURRENT_UPLOADS_PER_USER : CondorSetting.MAX_JOBS_RUNNING).name(),
                userRecords);
    }

    public static boolean hasRouter(SettingValue daemons) {
        return daemons.text().toUpperCase(Locale.ROOT).contains("JOB_ROUTER");
    }

    private static double uploadsPerUser(Ad ad, Function<CondorSetting, SettingValue> settings) {
        if (Release.in(ad.string("CondorVersion"))
                        .filter(release -> !release.isBefore(25, 11))
                        .isEmpty()
                || settings.apply(CondorSetting.SCHEDD_ENABLE_PER_USER_MATCH_LIMITS)
                                .number()
                        == 0) {
            return NaN;
        }
        double own =
                settings.apply(CondorSetting.MAX_CONCURRENT_UPLOADS_PER_USER).number();
        return own >= 0
                ? own
                : Math.floor(
                        settings.apply(CondorSetting.MAX_CONCURRENT_UPLOADS).number() / USERS_SHARING_UPLOADS);
    }

    /** Its own clock, by which the times in its jobs are read. */
    public double now() {
        return ad.number("MyCurrentTime");
    }
}
