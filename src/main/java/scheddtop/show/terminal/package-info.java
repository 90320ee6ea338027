/** The terminal: its modes, signals and keys, a canvas and themes. The only user of Lanterna. */
@NullMarked
package scheddtop.show.terminal;

import org.jspecify.annotations.NullMarked;
