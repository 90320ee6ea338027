# Healthy: with max_retries, each job failed once and then succeeded. The queue is empty.
# never: severity
# check: 0
script flaky.sh <<'SH'
#!/bin/sh
[ -e "tried.$1" ] || { touch "tried.$1"; exit 1; }
SH
submit labuser1 10 "executable=$dir/submit/flaky.sh" 'arguments=$(Process)' should_transfer_files=no max_retries=3
await 'JobsCompleted >= 10'
soon lacks 1 true
