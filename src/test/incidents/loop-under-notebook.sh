# labuser2's notebook server started a shell that polls the queue. Ending the server loses their work, and the loop goes on.
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: user=labuser2
# cured: calm 6
# spared: alive notebook
export costly
submit labuser1 4000 arguments=1 hold=true
script notebook <<'PY'
#!/usr/bin/python3
import os, pathlib, subprocess, time
loop = subprocess.Popen('for _ in $(seq 900); do condor_q -allusers -constraint "$costly"; done', shell=True)
pathlib.Path("notebook.pid").write_text(str(os.getpid()))
pathlib.Path("loop.pid").write_text(str(loop.pid))
time.sleep(120)
PY
as labuser2 ./notebook &
sleep 2
