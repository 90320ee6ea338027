/** What each key does. */
@NullMarked
package scheddtop.show.ui.keys;

import org.jspecify.annotations.NullMarked;
