package scheddtop.sample.topic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what a text in evidence is, which decides how it is anonymized. A text without this cannot be stored. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Holds {
    Text value();

    enum Text {
        /** A user or an account. */
        USER,
        DAEMON,
        /** A host, an execution point or an address. */
        HOST,
        PATH,
        /** The name of a program or an attribute, which is kept if it is one of HTCondor's. */
        NAME,
        /** The name of a setting, which may end in a name of the site's. */
        SETTING,
        /** A value or an expression, which is kept if it is made of numbers and HTCondor's words. */
        VALUE,
        /** Where a setting is set. */
        PLACE,
        /** Anything that a person or a job may have written. */
        FREE_TEXT,
        /** A word of this program's own, which is the same at every site. */
        OURS
    }
}
