# Healthy: the negotiator lets nobody read. The limit that binds is still named, and the negotiator is not taken for dead.
# outside CI
# config: use feature : StaticSlots
# config: NEGOTIATOR.DENY_READ = *
# config: NEGOTIATOR_INTERVAL = 3
# config: SOLVER_LIMIT = 2
# says: concurrency-limit jobs=8$
# says: too-large jobs=3$
# never: negotiator-down
# check: 0
submit labuser1 10 arguments=300 concurrency_limits=solver
submit labuser2 3 arguments=300 request_memory=65536
soon has 1 'JobStatus == 1 && regexp("limit solver", LastRejMatchReason)'
