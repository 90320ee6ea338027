# Healthy: someone drains the machine once, and the jobs that had just begun there go back to idle.
# outside CI
# never: failing-jobs|machine=
submit labuser1 8 arguments=300
soon has 8 'JobStatus == 2'
sleep 5
as root condor_drain -fast lab.test
soon has 8 'JobStatus == 1'
