# labuser1's Python program reads the whole queue without pause. Its other arguments must not be shown.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries user=labuser1
# says: process=\S*monitor\.py
# never: user=labuser2|hunter2
submit labuser2 5000 arguments=1 hold=true
script monitor.py <<'PY'
import time, htcondor2
end = time.time() + 120
while time.time() < end:
    htcondor2.Schedd().query(projection=["JobStatus"])
PY
as labuser1 condor_python monitor.py --password hunter2 &
as labuser1 condor_python monitor.py --password hunter2 &
sleep 3
