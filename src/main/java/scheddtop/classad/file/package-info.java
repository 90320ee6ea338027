/** The four forms in which HTCondor's tools save ads. */
@NullMarked
package scheddtop.classad.file;

import org.jspecify.annotations.NullMarked;
