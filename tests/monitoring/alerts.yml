rule_files: [../../deploy/alerts.yml]
tests:
  # All is well for two hours, with a long queue that moves. Then everything goes wrong.
  - interval: 1m
    input_series:
      - { series: 'up{job="tallyport"}', values: 1x1700 }
      - { series: 'tallyport_check_up{check="storage"}', values: 1x120 0x1580 }
      - { series: tallyport_workers, values: 2x120 0x1580 }
      - { series: 'tallyport_queue_oldest_seconds{stage="extract"}', values: 0+60x1700 }
      - { series: 'tallyport_stage_jobs_total{outcome="done"}', values: 0+1x120 120x1580 }
      - { series: 'tallyport_held_files{state="needs_review"}', values: 5x1700 }
      - { series: 'tallyport_held_files{state="failed"}', values: 0x120 1x1580 }
      - { series: 'tallyport_outbox_oldest_seconds{destination="o_1"}', values: 9x120 0+60x1580 }
      - { series: tallyport_last_successful_night_timestamp_seconds, values: 1x1700 }
    promql_expr_test:
      - expr: ALERTS
        eval_time: 2h
        exp_samples: []
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 4h
        exp_samples:
          - { labels: '{alertname="TallyportDown"}', value: 1 }
          - { labels: '{alertname="TallyportNoWorker"}', value: 1 }
          - { labels: '{alertname="TallyportQueueStuck"}', value: 1 }
          - { labels: '{alertname="TallyportFilesFailed"}', value: 1 }
          - { labels: '{alertname="TallyportOutboxBehind"}', value: 1 }
      - expr: count(ALERTS{alertname="TallyportNightMissed", alertstate="firing"})
        eval_time: 28h10m
        exp_samples: [{ labels: "{}", value: 1 }]
