# Prometheus rules for the file that scheddtop --format prometheus --count 0 --output writes.
groups:
  - name: scheddtop
    rules:
      - alert: ScheddtopReportIsOld
        expr: time() - scheddtop_report_timestamp_seconds > 300
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "scheddtop has written no report for {{ $value | humanizeDuration }}, so its other alerts are blind."
      - alert: ScheddtopReportIsMissing
        expr: absent(scheddtop_report_timestamp_seconds)
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "No report of scheddtop's is being scraped."
      - alert: CondorCollectorIsDown
        expr: scheddtop_collector_up == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The collector of {{ $labels.pool }} does not answer. Run scheddtop doctor."
      - alert: CondorNegotiatorIsDown
        expr: scheddtop_negotiator_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No jobs are being matched in {{ $labels.pool }}. Read the central manager's NegotiatorLog."
      - alert: CondorNegotiatorIsSlow
        expr: scheddtop_negotiator_cycle_seconds > 600
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "A negotiation cycle of {{ $labels.pool }} takes {{ $value | humanizeDuration }}."
      - alert: ScheddIsDown
        expr: scheddtop_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.name }} does not answer. Run scheddtop why on it."
      - alert: ScheddIsInTrouble
        # A finding that moves between warning and critical is one trouble, so the severity is left out.
        expr: min without (severity) (scheddtop_finding_easing{id!~"unresponsive|restarted|negotiator-down|negotiator-slow"}) == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} has had {{ $labels.id }} for ten minutes. Run scheddtop why on it."
      - alert: ScheddIsInCriticalTrouble
        expr: scheddtop_finding_easing{id!~"unresponsive|negotiator-down", severity="critical"} == 0
        for: 5m
        annotations:
          summary: "{{ $labels.name }} has had {{ $labels.id }} for five minutes. Run scheddtop why on it."
      - alert: ScheddKeepsRestarting
        expr: resets(scheddtop_uptime_seconds[1h]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.name }} restarted {{ $value }} times in an hour. Read its MasterLog."
