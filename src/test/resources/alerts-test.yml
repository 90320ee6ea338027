rule_files: [../../main/monitoring/alerts.yml]
tests:
  - name: a healthy pool, and troubles that are brief or easing, are quiet
    interval: 1m
    input_series:
      - {series: scheddtop_report_timestamp_seconds, values: 0+60x30}
      - {series: 'scheddtop_collector_up{pool="cm"}', values: 1x27 0 0 1}
      - {series: 'scheddtop_up{name="ap1"}', values: 1x28 0 0}
      - {series: 'scheddtop_uptime_seconds{name="ap1"}', values: 0+60x10 0+60x19}
      - {series: 'scheddtop_finding_easing{name="ap1",id="saturated",severity="critical"}', values: 1x27 0 0 0}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 30m, exp_samples: []}
  - name: a file that is no longer written
    interval: 1m
    input_series:
      - {series: scheddtop_report_timestamp_seconds, values: 0x20}
    alert_rule_test:
      - alertname: ScheddtopReportIsOld
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: "scheddtop has written no report for 10m 0s, so its other alerts are blind."}
  - name: lasting troubles
    interval: 1m
    input_series:
      - {series: 'scheddtop_collector_up{pool="cm"}', values: 0x20}
      - {series: 'scheddtop_negotiator_up{pool="cm"}', values: 0x20}
      - {series: 'scheddtop_finding_easing{name="ap4",id="negotiator-down",severity="critical"}', values: 0x20}
      - {series: 'scheddtop_up{name="ap2"}', values: 0x20}
      - {series: 'scheddtop_finding_easing{name="ap2",id="unresponsive",severity="critical"}', values: 0x20}
      - {series: 'scheddtop_finding_easing{name="ap1",id="saturated",severity="warning"}', values: 0x8 stale}
      - {series: 'scheddtop_finding_easing{name="ap1",id="saturated",severity="critical"}', values: _x9 0x11}
      - {series: 'scheddtop_uptime_seconds{name="ap3"}', values: 300 10 70 10 70 10 70+60x14}
    promql_expr_test:
      - expr: count by (alertname, name) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="ScheddtopReportIsMissing"}', value: 1}
          - {labels: '{alertname="CondorCollectorIsDown"}', value: 1}
          - {labels: '{alertname="CondorNegotiatorIsDown"}', value: 1}
          - {labels: '{alertname="ScheddIsDown",name="ap2"}', value: 1}
          - {labels: '{alertname="ScheddIsInTrouble",name="ap1"}', value: 1}
          - {labels: '{alertname="ScheddIsInCriticalTrouble",name="ap1"}', value: 1}
          - {labels: '{alertname="ScheddKeepsRestarting",name="ap3"}', value: 1}
