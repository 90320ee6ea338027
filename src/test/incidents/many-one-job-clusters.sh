# labuser2's workflow made a cluster of each of its 640 jobs, and their own policy has held them all.
# outside CI
# config: PERIODIC_EXPR_INTERVAL = 2
# says: held-jobs jobs=643
# says: held-jobs user=labuser2
as labuser2 condor_python - <<'PY'
import htcondor2
schedd = htcondor2.Schedd()
for _ in range(640):
    schedd.submit(htcondor2.Submit({"executable": "/bin/sleep", "requirements": "false", "periodic_hold": "true"}))
PY
soon has 640 'JobStatus == 5'
