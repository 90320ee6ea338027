# Healthy: labuser1 holds the slots, and labuser2 waits with a priority that is 100 times worse.
# outside CI
# version: 25 23
# config: use feature : StaticSlots
# config: NEGOTIATOR_INTERVAL = 3
# says: pool-full jobs=12$
# says: fair-share jobs=15$
# never: condor_(hold|rm)|user=labuser|not-starting
# check: 0
as condorlab condor_userprio -setfactor labuser2@lab.test 100000
soon advertises 'TotalRunningJobs - TotalSchedulerJobsRunning == 2'
submit labuser1 20 arguments=300
soon has 8 'JobStatus == 2'
submit labuser2 15 arguments=300
sleep 10
