/** What the diagnosis says, as data: troubles with their figures, scopes and effects, and who is behind them. */
@NullMarked
package scheddtop.diagnosis.finding;

import org.jspecify.annotations.NullMarked;
