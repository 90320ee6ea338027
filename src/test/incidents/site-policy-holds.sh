# The site's new time limit was typed in seconds, not hours, so SYSTEM_PERIODIC_HOLD holds everybody's healthy jobs.
# config: SYSTEM_PERIODIC_HOLD = JobStatus == 2 && time() - EnteredCurrentStatus > 2
# config: PERIODIC_EXPR_INTERVAL = 2
# says: setting=SYSTEM_PERIODIC_HOLD
# never: user=labuser
submit labuser1 30 arguments=90
submit labuser2 30 arguments=90
soon has 16 'HoldReasonCode == 26'
