/** The step-by-step check of the way to a pool. */
@NullMarked
package scheddtop.collect.doctor;

import org.jspecify.annotations.NullMarked;
