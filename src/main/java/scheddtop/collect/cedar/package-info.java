/** One query to one daemon in HTCondor's own protocol: addresses, framing and security. */
@NullMarked
package scheddtop.collect.cedar;

import org.jspecify.annotations.NullMarked;
