# The folder for per-job history has become unwritable. The schedd dies on a finished job, and again after each restart.
# config: MASTER_BACKOFF_CONSTANT = 3
# config: MASTER_BACKOFF_CEILING = 5
# config: DEBUG_TIME_FORMAT = "%Y-%m-%dT%H:%M:%S%z "
# config: SCHEDD_DEBUG = D_CAT D_PID D_SUB_SECOND
# says: crashed code=4
# says: crashed crashes=[3-9]
# quotes: opening per-job history
# never: hidepid|security levels
# check: 2
# pick: ap2
mkdir "$dir/records"
echo "SCHEDD.PER_JOB_HISTORY_DIR = $dir/records" >>"$dir/condor_config"
as root condor_reconfig -name ap1@lab.test -schedd
submit labuser1 20 arguments=1
crashed() { (($(grep -c 'SCHEDD (pid.*status 4' "$dir/log/MasterLog") >= 3)); }
soon crashed
