# One account may not submit, and keeps trying. Nobody else is affected.
# outside CI
# config: SCHEDD.DENY_WRITE = labuser2@*
# never: refusing severity
# check: 0
while ((SECONDS < 120)); do submit labuser2 1 2>/dev/null || true; sleep 1; done &
sleep 6
