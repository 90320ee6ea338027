# labuser2's Python program asks for one job, hundreds of times a second. No connection lasts long enough to be seen.
# outside CI
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# says: process=\S*feeder\.py
# never: user=labuser1
# cured: calm 6
submit labuser1 1 arguments=1 hold=true
script feeder.py <<'PY'
import time, htcondor2
schedd, end = htcondor2.Schedd(), time.time() + 120
while time.time() < end:
    schedd.query("ClusterId == @1", ["JobStatus"])
PY
as labuser2 condor_python -W ignore feeder.py &
sleep 3
