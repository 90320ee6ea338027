/** The full screen: its state, its keys and its event loop. */
@NullMarked
package scheddtop.show.ui;

import org.jspecify.annotations.NullMarked;
