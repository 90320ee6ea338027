# 200 jobs that fit no slot use up ap1's requests, so 6 that would fit never start beside the free cores.
# version: 25 23
# config: MAX_JOBS_RUNNING = 50
# config: NEGOTIATOR_INTERVAL = 3
# says: too-large jobs=200$
# says: never-offered jobs=6$
# says: jobs-starved cluster=@1$
# says: jobs-starved setting=MAX_(JOBS_RUNNING|CONCURRENT_UPLOADS_PER_USER)
# never: cluster=@2\b
# cured: has 6 'ClusterId == @2 && JobStatus == 2'
submit labuser1 200 arguments=300 priority=10 request_memory=999999
submit labuser1 6 arguments=300 priority=0
sleep 15
