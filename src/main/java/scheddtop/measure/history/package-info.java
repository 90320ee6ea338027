/** A daemon's past, in bounded memory. */
@NullMarked
package scheddtop.measure.history;

import org.jspecify.annotations.NullMarked;
