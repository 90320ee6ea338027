/** Samples from and to files: recordings, and ads saved by HTCondor's tools. */
@NullMarked
package scheddtop.recording;

import org.jspecify.annotations.NullMarked;
