/** Which access point should get the next submission. */
@NullMarked
package scheddtop.ranking;

import org.jspecify.annotations.NullMarked;
