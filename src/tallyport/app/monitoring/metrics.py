"""The figures in Prometheus's format. Labels are our own words and ids, never anyone's text."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from itertools import accumulate

from prometheus_client import generate_latest
from prometheus_client.core import CounterMetricFamily as Counter
from prometheus_client.core import GaugeMetricFamily as Gauge
from prometheus_client.core import HistogramMetricFamily as Histogram
from prometheus_client.core import Metric
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from tallyport.app.monitoring.checks import run_checks
from tallyport.app.monitoring.figures import Backlog, Figures, present_figures
from tallyport.app.stages.line import Stage
from tallyport.app.store.models import StageTally
from tallyport.app.store.stage_tallies import BOUNDS


def metrics_text(now: datetime) -> bytes:
    return generate_latest(_Installation(now))


class _Installation(Collector):
    def __init__(self, now: datetime) -> None:
        self._now = now

    def collect(self) -> Iterator[Metric]:
        checks = run_checks()
        yield _labelled("check_up", "Whether this process can reach it.", "check", checks)
        if checks["database"]:
            yield from _gauges(present_figures(self._now))
            tallies = list(StageTally.objects.all())
            yield _stage_times(tallies)
            yield _stage_outcomes(tallies)


def _gauges(figures: Figures) -> Iterator[Metric]:
    stopped = {"needs_review": figures.held, "failed": figures.failed}
    night = figures.last_successful_night
    yield from _backlogs(
        "queue", "files", "Files waiting for or in a stage", "stage", figures.queue
    )
    yield from _backlogs("held", "files", "Files waiting for a person", "state", stopped)
    yield from _backlogs("outbox", "entries", "Changes not yet sent", "destination", figures.outbox)
    yield Gauge("tallyport_open_alerts", "Alerts that are not put right yet.", figures.alerts)
    yield Gauge("tallyport_workers", "Workers whose heartbeat is fresh.", figures.workers)
    yield Gauge(
        "tallyport_last_successful_night_timestamp_seconds",
        "When a night's work was last all done, or 0.",
        night.timestamp() if night else 0,
    )


def _backlogs(
    name: str, unit: str, meaning: str, label: str, backlogs: Mapping[str, Backlog]
) -> Iterator[Metric]:
    counts = {key: backlog.count for key, backlog in backlogs.items()}
    ages = {key: backlog.oldest_seconds for key, backlog in backlogs.items()}
    yield _labelled(f"{name}_{unit}", f"{meaning}.", label, counts)
    yield _labelled(f"{name}_oldest_seconds", f"{meaning}: the longest wait, or 0.", label, ages)


def _labelled(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    gauge = Gauge(f"tallyport_{name}", meaning, labels=[label])
    for key, value in values.items():
        gauge.add_metric([key], value)
    return gauge


def _stage_times(tallies: Sequence[StageTally]) -> Metric:
    times = Histogram("tallyport_stage_seconds", "How long jobs ran.", labels=["stage"])
    for stage in Stage:
        own = [tally for tally in tallies if tally.stage == stage]
        counts = (sum(t.jobs for t in own if t.bucket == n) for n in range(len(BOUNDS)))
        buckets = list(zip(map(floatToGoString, BOUNDS), accumulate(counts), strict=True))
        times.add_metric([stage], buckets, sum(tally.seconds for tally in own))
    return times


def _stage_outcomes(tallies: Sequence[StageTally]) -> Metric:
    """Zeros too, or Prometheus would miss the increase that a first failure makes."""
    jobs = Counter("tallyport_stage_jobs", "Jobs that ended.", labels=["stage", "outcome"])
    for stage in Stage:
        for outcome in StageTally.Outcome.values:
            alike = (t.jobs for t in tallies if (t.stage, t.outcome) == (stage, outcome))
            jobs.add_metric([stage, outcome], sum(alike))
    return jobs
