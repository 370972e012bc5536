import socket
import threading
from datetime import timedelta

import pytest

from tests.line.drivers import wait_until
from tests.monitoring import things
from tests.web.documents import send

MINUTE = timedelta(minutes=1)
GUARDED = ("/metrics", "/healthz/details")


def token_of(user, now):
    from tallyport.app.store.models import ApiToken
    from tallyport.app.store.secrets import issue

    return issue(ApiToken, now=now, user=user, name="test")


def test_anyone_is_told_one_word_under_any_host_name(calm, ask):
    things.alert(calm.now)
    answer = ask("/healthz", token=None)
    assert (answer.status_code, answer.text, answer["Cache-Control"]) == (200, "ok\n", "no-store")
    assert ask("/catalogue/").status_code == 400


def test_figures_need_the_metrics_token_or_that_of_a_whole_admin(calm, ask, monkeypatch):
    def statuses(token):
        return {ask(path, token).status_code for path in GUARDED}

    assert statuses(token_of(calm.person("admin", everywhere=True), calm.now)) == {200}
    others = [
        calm.person("admin"),
        calm.person("admin", everywhere=True, disabled_at=calm.now),
        calm.person("data_team", everywhere=True),
    ]
    for token in (None, "wrong", "é", *(token_of(user, calm.now) for user in others)):
        assert statuses(token) == {401}
    monkeypatch.setenv("TALLYPORT_METRICS_TOKEN", "")
    assert statuses(" ") == {401}


def test_open_work_is_counted_with_the_age_of_the_oldest(calm, ask, scrape):
    from tallyport.app.store.models import WorkerBeat

    send(calm, "Item: Lamp\nPrice: 12", "Item: Desk")
    for minutes in (10, 3):
        things.received(calm, calm.now - minutes * MINUTE)
    things.failed(calm, calm.now - 20 * MINUTE)
    things.alert(calm.now)
    live = things.unsent(calm, calm.now - 30 * MINUTE).ref
    paused = things.unsent(calm, calm.now, paused_at=calm.now).ref
    WorkerBeat.objects.create(id="live", pid=1, capacity=1, beat_at=calm.now + 60 * MINUTE)
    WorkerBeat.objects.create(id="dead", pid=2, capacity=1, beat_at=calm.now - MINUTE)

    found = scrape()
    counts = {
        ("queue_files", "extract"): 2,
        ("queue_files", "publish"): 0,
        ("queue_oldest_seconds", "publish"): 0,
        ("held_files", "needs_review"): 1,
        ("held_files", "failed"): 1,
        ("outbox_entries", live): 1,
        ("outbox_entries", paused): None,
        ("open_alerts",): 1,
        ("workers",): 1,
        ("last_successful_night_timestamp_seconds",): 0,
    }
    assert {key: found.get(key) for key in counts} == counts
    ages = [("queue", "extract"), ("held", "failed"), ("outbox", live)]
    assert [found[f"{name}_oldest_seconds", label] // 600 for name, label in ages] == [1, 2, 3]
    details = ask("/healthz/details").json()
    assert (details["queue"]["extract"]["count"], details["held"]["count"]) == (2, 1)
    assert "open_alert" in details["night_lacks"]
    for path in GUARDED:
        assert "Secret" not in ask(path).text and calm.partner.slug not in ask(path).text


def test_jobs_are_counted_by_stage_outcome_and_time(calm, scrape):
    from tallyport.adapters.readers.pool import ReaderFailedError
    from tallyport.app.stages.line import Stage, run_stage
    from tallyport.app.store.transitions import Work
    from tallyport.core.problems import RefusedError

    class Slow:
        def __init__(self, seconds, error):
            self.now, self.seconds, self.error = calm.now, seconds, error

        def read(self, _path):
            self.now += timedelta(seconds=self.seconds)
            raise self.error

    def extract(reader):
        file = things.received(calm, calm.now + reader.seconds * MINUTE)
        work = Work("extract", clock=lambda: reader.now)
        run_stage(Stage.EXTRACT, file=file, readers=reader, work=work)

    extract(Slow(2, RefusedError("damaged", "It is damaged.")))
    extract(Slow(5, ReaderFailedError("It died.")))
    extract(Slow(500, ReaderFailedError("It hung.")))
    with pytest.raises(OSError, match="full"):
        extract(Slow(7, OSError(28, "full")))

    found = scrape()
    jobs = [found["stage_jobs_total", one, "extract"] for one in ("done", "refused", "failed")]
    assert jobs == [0, 1, 2]
    buckets = [found["stage_seconds_bucket", n, "extract"] for n in ("1.0", "2.5", "5.0", "+Inf")]
    assert (buckets, found["stage_seconds_sum", "extract"]) == ([0, 1, 2, 3], 507)


def test_a_scrape_does_no_more_work_after_a_long_history(calm):
    from django.db import connection

    from tallyport.app.monitoring.metrics import metrics_text
    from tallyport.app.store.models import Alert, Dispatch, File, LoggedEvent, Night

    def steps():
        """Rows read on PostgreSQL, which would rather scan small tables; steps on SQLite."""
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SET LOCAL enable_seqscan = off")
                read = "SELECT sum(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
                start = cursor.execute(read).fetchone()[0]
                metrics_text(calm.now)
                return cursor.execute(read).fetchone()[0] - start
        taken = []
        connection.connection.set_progress_handler(lambda: taken.append(1), 1)
        metrics_text(calm.now)
        connection.connection.set_progress_handler(None, 1)
        return len(taken)

    now, delivery = calm.now, things.received(calm, calm.now).delivery
    copy = things.unsent(calm, now).copies.get()
    before, past = steps(), range(300)
    old = File.objects.bulk_create(
        File(delivery=delivery, state="refused", problem={}, size=0) for _ in past
    )
    LoggedEvent.objects.bulk_create(LoggedEvent(file=f, number=0, at=now, seconds=0) for f in old)
    Alert.objects.bulk_create(Alert(raised_at=now, cleared_at=now) for _ in past)
    Night.objects.bulk_create(Night(day=now - timedelta(n), finished_at=now) for n in past)
    times = dict.fromkeys(("made_at", "due_at", "changed_at"), now)
    Dispatch.objects.bulk_create(Dispatch(copy=copy, state="sent", **times) for _ in past)
    assert steps() < before + len(past)


def test_a_check_that_hangs_is_down_and_is_not_tried_again_meanwhile(ask, monkeypatch):
    from tallyport.app.monitoring import checks

    tries, released = [], threading.Event()
    hanging = checks._Check("storage", lambda: tries.append(1) or released.wait(60))
    monkeypatch.setattr(checks, "_CHECKS", (hanging,))
    monkeypatch.setattr(checks, "PATIENCE_SECONDS", 0.05)
    answers = [ask("/healthz") for _ in range(3)]
    wait_until(lambda: tries)
    assert tries == [1]
    released.set()
    assert {(answer.status_code, answer.text) for answer in answers} == {(503, "down\n")}
    wait_until(lambda: ask("/healthz").status_code == 200)


def test_the_command_wants_a_worker_on_this_very_host(calm):
    from tallyport.app.store.models import WorkerBeat

    assert calm.line.call("health").out == "ok\n"
    assert calm.line.call("health", "--json").json["checks"] == {"database": True, "storage": True}
    beat = {"pid": 1, "capacity": 1, "beat_at": calm.now + 60 * MINUTE}
    WorkerBeat.objects.create(id="far", host="elsewhere", **beat)
    lonely = calm.line.call("health", "--worker")
    assert (lonely.status, "No worker" in lonely.err) == (1, True)
    WorkerBeat.objects.create(id="near", host=socket.gethostname(), **beat)
    assert calm.line.call("health", "--worker").status == 0
