/** What a schedd's own machine can tell, from plain reads of /proc and of the audit log. */
@NullMarked
package scheddtop.collect.host;

import org.jspecify.annotations.NullMarked;
