package scheddtop.sample.topic;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The attribute that holds a component, where that is not the component's name with a capital. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface StoredAs {
    /** Stores a text as the name of the item's ad, so it must be unique among the items. */
    String ITEM_NAME = "";

    String value();
}
