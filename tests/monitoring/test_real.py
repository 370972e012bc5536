"""Real processes, a real database that goes away, and Prometheus's own checks."""

import re
import shutil
import subprocess
from datetime import datetime

import httpx2
import pytest

from tests.line.drivers import ROOT, wait_until
from tests.servers.postgres import postgres
from tests.servers.process import find_program

pytestmark = pytest.mark.thorough


@pytest.fixture
def serve(homeless):
    homeless.env["TALLYPORT_METRICS_TOKEN"] = "letmein"
    with httpx2.Client(auth=bearer, timeout=60, trust_env=False) as client:

        def start():
            server = homeless.start("serve", "--port", "0")
            client.base_url = re.search(r"http://\S+", server.stdout.readline().decode())[0]
            return client

        yield start


def bearer(request):
    request.headers["Authorization"] = "Bearer letmein"
    return request


def promtool(*arguments, stdin=None):
    command = [find_program("promtool", package="prometheus"), *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_night_by_cron_and_the_next_by_a_server(separate, serve, notice):
    inbox = notice("lamp.pdf", "Item: Lamp", "Price: 12").parent
    settings = (f"--set=path={inbox}", "--set=settle_seconds=0")
    assert separate.call("source", "add", "folder", *separate.scope, *settings).status == 0
    separate.now = "2041-03-01T00:00+00:00"
    assert separate.call("nightly").status == 0
    first = separate.call("health", "--json").json["last_successful_night"]
    assert first.startswith("2041-03-01T00:0")

    separate.now = "2041-03-02T00:00+00:00"
    away = inbox.rename(inbox.with_name("away"))
    assert separate.call("nightly").status == 1
    assert separate.call("health", "--json").json["last_successful_night"] == first

    away.rename(inbox)
    separate.now = "2041-03-03T08:00+00:00"
    client = serve()
    wait_until(lambda: client.get("/healthz/details").json()["last_successful_night"] != first)
    latest = client.get("/healthz/details").json()["last_successful_night"]
    assert datetime.fromisoformat(latest).day == 3

    metrics = client.get("/metrics").text
    promtool("check", "metrics", stdin=metrics)
    assert 'tallyport_stage_jobs_total{outcome="done",stage="publish"} 1.0' in metrics
    watched = set(re.findall(r"tallyport_\w+", (ROOT / "deploy/alerts.yml").read_text()))
    assert watched <= set(re.findall(r"tallyport_\w+", metrics))


def test_health_follows_the_database_and_the_storage(homeless, serve, notice):
    with postgres() as database:
        homeless.env["DATABASE_URL"] = database.create_database()
        client = serve()
        assert homeless.run(notice("lamp.pdf", "Item: Lamp", "Price: 12")).status == 0
        wait_until(lambda: "tallyport_workers 1.0" in client.get("/metrics").text)
        assert homeless.call("health", "--worker").status == 0

        def becomes(status, **checks):
            wait_until(lambda: client.get("/healthz").status_code == status)
            assert client.get("/healthz").text in ("ok\n", "down\n")
            assert client.get("/healthz/details").json()["checks"] == checks

        database.stop()
        becomes(503, database=False, storage=True)
        assert 'tallyport_check_up{check="database"} 0.0' in client.get("/metrics").text
        database.start()
        becomes(200, database=True, storage=True)
        shutil.rmtree(homeless.home / "blobs")
        becomes(503, database=True, storage=False)
        assert "storage cannot be reached" in homeless.call("health").err


def test_each_alert_rule_fires_when_it_should_and_not_before():
    promtool("check", "rules", "deploy/alerts.yml")
    promtool("test", "rules", "tests/monitoring/alerts.yml")
