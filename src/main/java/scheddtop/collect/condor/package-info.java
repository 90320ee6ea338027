/** HTCondor's configuration and tools on this machine, and the client that they call for. */
@NullMarked
package scheddtop.collect.condor;

import org.jspecify.annotations.NullMarked;
