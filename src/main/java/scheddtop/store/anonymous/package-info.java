/** Rewrites samples so that they can be made public. Only what is known to be safe is kept. */
@NullMarked
package scheddtop.store.anonymous;

import org.jspecify.annotations.NullMarked;
