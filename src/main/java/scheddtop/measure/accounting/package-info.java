/** Probes, and the accounting that splits the time between two ads among them. */
@NullMarked
package scheddtop.measure.accounting;

import org.jspecify.annotations.NullMarked;
