/** What keeps a daemon busy, whether or not that is a trouble. */
@NullMarked
package scheddtop.diagnosis.load;

import org.jspecify.annotations.NullMarked;
