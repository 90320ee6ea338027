# Each fsync of the schedd takes 0.4 s. labuser1's modest script submits one job, then sleeps; it is only a victim.
# outside CI
# says: slow-disk
# never: user=labuser1|process=\S*feed\.sh|"kill
gcc -shared -fPIC -x c -o "$dir/slow.so" - <<'C'
#include <unistd.h>
int fsync(int fd) { return usleep(400000); }
int fdatasync(int fd) { return usleep(400000); }
C
echo "SCHEDD_ENVIRONMENT = \"LD_PRELOAD=$dir/slow.so\"" >>"$dir/condor_config"
before=$(schedd)
as condorlab condor_reconfig -master
sleep 1
as condorlab condor_restart -daemon schedd
until [[ $(schedd) != "$before" ]] && submit labuser1 1 hold=true; do ((SECONDS < 50)); sleep 1; done
script feed.sh <<'SH'
#!/bin/bash
while ((SECONDS < 50)); do condor_submit executable=/bin/sleep hold=true log=job.log -file /dev/null -queue 1; sleep 1; done
SH
as labuser1 ./feed.sh &
sleep 4
