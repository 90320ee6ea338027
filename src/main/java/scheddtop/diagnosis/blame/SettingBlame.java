package scheddtop.diagnosis.blame;

import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.SettingValue;
import scheddtop.text.Shell;

/** Settings as culprits, each with its present value and the place where it is set. */
public final class SettingBlame {
    private SettingBlame() {}

    /** Such as "JOB_START_DELAY (20, set in /etc/condor/condor_config, line 7)", or just the name until that is known. */
    public static String named(CondorSetting setting, RuleContext context) {
        return setting
                + context.setting(setting)
                        .map(value -> " (" + value.describe() + ")")
                        .orElse("");
    }

    /** Blames a setting that has been reached, with the commands that change it. Its new value is the site's to choose. */
    public static Remedy blame(CondorSetting setting, RuleContext context) {
        return context.setting(setting)
                .map(value -> blame(value, value.describe(), context))
                .orElseGet(() -> Remedy.NONE.blaming(
                        Culprit.Kind.SETTING, setting.name(), "whose value is not known", context.originOfAd()));
    }

    public static Remedy blame(SettingValue value, String evidence, RuleContext context) {
        Remedy remedy = Remedy.NONE.blaming(
                Culprit.Kind.SETTING, value.name(), evidence, new Origin("its configuration", value.time()));
        return value.place()
                .map(place -> remedy.changing(
                        "${EDITOR:-vi} +" + place.line() + " " + Shell.quote(place.file()),
                        "opens that line, on the access point"))
                .orElse(remedy)
                .changing(ToolLines.of("condor_reconfig", context, "-schedd"), "applies a new " + value.name());
    }
}
