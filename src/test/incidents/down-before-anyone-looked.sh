# ap1 went down with jobs running, and its ad has left the collector. Slots and submitter ads still name it.
# version: 25 23
# says: unresponsive
# check: 2
# outside CI
submit labuser1 20 arguments=90
soon has 1 'JobStatus == 2'
as condorlab condor_off -fast -daemon schedd
sleep 4
