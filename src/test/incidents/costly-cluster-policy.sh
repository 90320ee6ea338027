# One cluster among four has a costly periodic_remove.
# outside CI
# in pairs
# version: 25 23
# config: PERIODIC_EXPR_INTERVAL = 1
# config: PERIODIC_EXPR_TIMESLICE = 0.9
# says: policy cluster=@3\b
# never: policy cluster=(@1|@2|@4)\b
# cured: calm 6
# spared: (($(count true) == 9500))
submit labuser1 3000 arguments=1 hold=true
submit labuser1 3000 arguments=1 hold=true 'periodic_remove=time() - QDate > 9999'
submit labuser2 3000 arguments=1 hold=true "periodic_remove=$costly"
submit labuser2 500 arguments=1 hold=true
sleep 3
