# labuser2 typed a condor_q loop at a login shell in tmux. The answer must lead to that shell, and spare tmux.
# outside CI
# in pairs
# config: SCHEDD_QUERY_WORKERS = 0
# says: queries user=labuser2
# says: queries fact=typed
# never: user=labuser1|process=\S*tmux
export costly
submit labuser1 4000 arguments=1 hold=true
as labuser2 env SHELL=/bin/bash tmux -S tmux.sock new-session -d 'exec -a -bash bash --noprofile -i'
as labuser2 tmux -S tmux.sock send-keys 'while ((SECONDS < 45)); do condor_q -allusers -constraint "$costly" >/dev/null 2>&1; sleep 0.01; done; exit' Enter
sleep 3
