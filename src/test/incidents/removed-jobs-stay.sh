# labuser1's tool asks that its jobs be left in the queue, so 12,000 removed jobs stay there for good.
# outside CI
# says: removed-jobs cluster=@1\b
# never: user=labuser2
submit labuser1 12000 arguments=300 leave_in_queue=true hold=true
submit labuser2 2 arguments=300
as labuser1 condor_rm @1
await 'TotalRemovedJobs >= 12000'
sleep 10
