# 200 jobs that fit no slot use up ap1's requests, so 6 that would fit never start. Every core is free.
# outside CI
# version: 25 23
# config: MAX_JOBS_RUNNING = 50
# says: (cluster|waits)=@1\b
submit labuser1 200 arguments=90 priority=10 request_memory=999999
submit labuser1 6 arguments=90 priority=0
sleep 25
