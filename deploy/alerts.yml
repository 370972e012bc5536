# Prometheus rules, for a scrape job named tallyport. Every web process reports the whole
# installation, so they take the max over instances, never the sum.
groups:
  - name: tallyport
    rules:
      - alert: TallyportDown
        expr: up{job="tallyport"} == 0 or tallyport_check_up == 0
        for: 5m
        annotations:
          summary: "{{ $labels.instance }} does not answer, or cannot reach its database or storage."
      - alert: TallyportNoWorker
        expr: max(tallyport_workers) == 0
        for: 5m
        annotations:
          summary: No worker is running, so nothing is read or published.
      - alert: TallyportQueueStuck
        expr: >-
          max(tallyport_queue_oldest_seconds) > 1800
          and sum(increase(tallyport_stage_jobs_total{outcome="done"}[30m])) == 0
        for: 5m
        annotations:
          summary: Files are waiting, and no job has been finished for half an hour.
      - alert: TallyportFilesFailed
        expr: max(tallyport_held_files{state="failed"}) > 0
        for: 15m
        annotations:
          summary: Files have failed. Their cards on the board say why.
      - alert: TallyportOutboxBehind
        expr: max by (destination) (tallyport_outbox_oldest_seconds) > 3600
        annotations:
          summary: "Destination {{ $labels.destination }} has lacked a change for over an hour."
      - alert: TallyportNightMissed
        # With the hour's wait, 28 hours: a digest may be two hours late, and a day 25 hours long.
        expr: time() - max(tallyport_last_successful_night_timestamp_seconds) > 27 * 3600
        for: 1h
        annotations:
          summary: The night's work was not all done. See night_lacks at /healthz/details.
