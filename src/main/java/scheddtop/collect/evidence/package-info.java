/** Asks a schedd for more than its ad: its configuration, its users and, when a person asks why, its queue. */
@NullMarked
package scheddtop.collect.evidence;

import org.jspecify.annotations.NullMarked;
