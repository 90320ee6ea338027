/** What each key does. */
@NullMarked
package scheddtop.ui.keys;

import org.jspecify.annotations.NullMarked;
