/** A daemon's past, in bounded memory. */
@NullMarked
package scheddtop.history;

import org.jspecify.annotations.NullMarked;
