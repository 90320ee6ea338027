# labuser1's factory of 50,000 jobs is held. The schedd's ad then counts none of them, as if it had finished.
# in pairs
# version: 25 23
# says: factory-paused cluster=@1\b
# says: factory-paused unmadeJobs=4\d{4}
# outside CI
submit labuser1 50000 arguments=90 max_idle=10
await 'JobsUnmaterialized > 40000'
as labuser1 condor_hold @1
await 'JobsUnmaterialized == 0'
