# An administrator restarted the schedd while jobs were running.
# outside CI
# says: restarted lost=0
# never: crashed|restarted severity
# check: 0
submit labuser1 2 arguments=300
soon has 2 'JobStatus == 2'
sleep 20
before=$(schedd)
as condorlab condor_restart -fast -daemon schedd
restarted() { [[ $(schedd) != "$before" ]]; }
soon restarted
sleep 8
