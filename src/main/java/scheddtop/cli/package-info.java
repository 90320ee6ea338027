/** The command line: options, settings and the wiring of everything else. */
@NullMarked
package scheddtop.cli;

import org.jspecify.annotations.NullMarked;
