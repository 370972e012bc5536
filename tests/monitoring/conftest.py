import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.web.managing import undone_afterwards

TOKEN = "only-for-metrics"


@pytest.fixture
def calm(site, monkeypatch):
    """The shared home, with nothing that other tests left open."""
    from django.utils import timezone

    from tallyport.app.store import models
    from tallyport.core.states import IN_PROGRESS

    monkeypatch.setenv("TALLYPORT_METRICS_TOKEN", TOKEN)
    monkeypatch.setattr("tallyport.app.monitoring.checks.FRESH_SECONDS", 0)
    with undone_afterwards():
        for name in ("Alert", "Destination", "Digest", "Night", "Office", "Source", "StageTally"):
            getattr(models, name).objects.all().delete()
        models.Team.objects.all().delete()
        models.WorkerBeat.objects.all().delete()
        open_ones = models.File.objects.filter(state__in={*IN_PROGRESS, "needs_review", "failed"})
        open_ones.update(state="refused", problem={})
        site.now = timezone.now()
        yield site


@pytest.fixture
def ask(calm):
    def get(path, token=TOKEN):
        bearer = {"Authorization": f"Bearer {token}"} if token else {}
        return calm.client().get(path, headers={"host": "web:8000", **bearer})

    return get


@pytest.fixture
def scrape(ask):
    """Each sample, by its name without the prefix and then its labels' values."""

    def samples():
        return {
            (sample.name.removeprefix("tallyport_"), *sample.labels.values()): sample.value
            for family in text_string_to_metric_families(ask("/metrics").text)
            for sample in family.samples
        }

    return samples
