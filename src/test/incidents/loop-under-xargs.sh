# labuser2's script has xargs run a costly condor_q for each of many names. The xargs would outlive its script.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries user=labuser2
# never: user=labuser1
# cured: calm 6
export costly
submit labuser1 2000 arguments=1 hold=true
script each.sh <<'SH'
#!/bin/bash
seq 600 | xargs -I{} condor_q -allusers -constraint "$costly || ProcId == -{}" >/dev/null
SH
as labuser2 ./each.sh &
sleep 2
