# A costly policy was set on each of labuser1's jobs, and not by them. No cluster's ad shows it.
# outside CI
# config: PERIODIC_EXPR_INTERVAL = 1
# config: PERIODIC_EXPR_TIMESLICE = 0.9
# says: policy fact=perhaps
# never: user=labuser1|policy fix=
submit labuser1 3000 arguments=1 hold=true
as root condor_qedit -constraint 'ClusterId == @1' PeriodicRemove "$costly"
sleep 3
