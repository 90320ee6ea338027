package scheddtop.diagnosis;

import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.SettingValue;
import scheddtop.text.Shell;

/** Settings in advice, each with its present value and the place where it is set. */
public final class SettingAdvice {
    private SettingAdvice() {}

    /** Such as "JOB_START_DELAY (20, set in /etc/condor/condor_config, line 7)", or just the name until that is known. */
    public static String named(CondorSetting setting, RuleContext context) {
        return setting
                + context.setting(setting)
                        .map(value -> " (" + value.describe() + ")")
                        .orElse("");
    }

    /** Blames a setting that has been reached, with the commands that change it. */
    public static Advice blame(CondorSetting setting, RuleContext context) {
        return context.setting(setting)
                .map(value -> blame(value, value.describe(), context))
                .orElseGet(() -> Advice.NONE.blaming(
                        Culprit.Kind.SETTING, setting.name(), "whose value is not known", Origin.adOf(context)));
    }

    public static Advice blame(SettingValue value, String evidence, RuleContext context) {
        Advice advice = Advice.NONE.blaming(
                Culprit.Kind.SETTING, value.name(), evidence, new Origin("its configuration", value.time()));
        return value.place()
                .map(place -> advice.running(
                        "${EDITOR:-vi} +" + place.line() + " " + Shell.quote(place.file()),
                        "opens that line, on the access point"))
                .orElse(advice)
                .running(ToolLines.of("condor_reconfig", context, "-schedd"), "applies a new " + value.name());
    }
}
