# labuser1 has one large held cluster among hundreds of small ones. The total is exact, and the large one is found.
# outside CI
# says: held-jobs jobs=2153\b
# says: held-jobs cluster=@1\b
submit labuser1 2000 arguments=1 hold=true
as labuser1 condor_python - <<'PY'
import htcondor2
schedd = htcondor2.Schedd()
for _ in range(150):
    schedd.submit(htcondor2.Submit({"executable": "/bin/sleep", "hold": "true"}))
PY
as root condor_qedit -constraint 'ClusterId >= @1' HoldReasonCode 13
