/** Samples from and to files: recordings, and ads saved by HTCondor's tools. */
@NullMarked
package scheddtop.store.recording;

import org.jspecify.annotations.NullMarked;
