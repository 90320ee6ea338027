/** From a snapshot to causes, findings and a ranking. */
@NullMarked
package scheddtop.diagnosis;

import org.jspecify.annotations.NullMarked;
