# One cluster among four has a costly periodic_remove.
# version: 25 23
# config: PERIODIC_EXPR_INTERVAL = 1
# config: PERIODIC_EXPR_TIMESLICE = 0.9
# says: policy
# says: cluster=3\b
# never: policy cluster=[124]\b
submit labuser1 3000 arguments=1 hold=true
submit labuser1 3000 arguments=1 hold=true 'periodic_remove=time() - QDate > 9999'
submit labuser2 3000 arguments=1 hold=true "periodic_remove=$costly"
submit labuser2 500 arguments=1 hold=true
sleep 3
