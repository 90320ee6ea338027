# labuser1's cluster @1 runs six long jobs and has no part in it. The churn is their cluster @2, of instant jobs.
# outside CI
# in pairs
# says: job-churn
# never: cluster=@1\b
# says: job-churn cluster=@2\b
# spared: (($(count 'ClusterId == @1 && JobStatus == 2') == 6))
submit labuser1 6 arguments=600
soon has 6 'JobStatus == 2'
submit labuser1 1500 arguments=0 log=short.log
soon lacks 1480 'ClusterId == @2'
