from datetime import UTC, datetime, timedelta

import pytest

from tests.monitoring import things
from tests.web.mornings import at

MORNING = datetime(2044, 3, 7, 7, tzinfo=UTC)
DAY, HOUR = timedelta(days=1), timedelta(hours=1)


def digest(now):
    from tallyport.app.store.models import Digest

    return Digest.objects.create(team_number=0, day=now.date(), due_at=now, made_at=now)


def due_folder(site):
    site.partner.sources.create(kind="folder", pack="tours", settings={}, due_at=MORNING)


def nights():
    from tallyport.app.store.models import Night

    return list(Night.objects.order_by("day").values_list("finished_at", flat=True))


def test_a_server_keeps_each_days_first_moment_with_all_done(calm, scrape):
    from tallyport.app.queue.night import lacking, watch_night

    watch_night(at(MORNING - HOUR))
    assert (nights(), lacking(MORNING - HOUR)) == ([], ["digest_not_made"])
    digest(MORNING)
    for now in (MORNING, MORNING + HOUR, MORNING + DAY):
        watch_night(at(now))
    assert nights() == [MORNING]
    assert scrape()["last_successful_night_timestamp_seconds",] == MORNING.timestamp()


FAULTS = {
    "open_alert": lambda site, _: things.alert(MORNING),
    "failed_file": lambda site, _: things.failed(site, MORNING - HOUR),
    "outbox_not_empty": lambda site, _: things.unsent(site, MORNING),
    "digest_not_mailed": lambda _, made: made.mails.create(state="due", due_at=MORNING),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_spoils_the_night_for_a_server_and_for_a_whole_pass(calm, fault):
    from tallyport.app.queue.night import close_night, lacking, watch_night

    FAULTS[fault](calm, digest(MORNING))
    watch_night(at(MORNING))
    close_night(at(MORNING))
    assert (nights(), lacking(MORNING)) == ([], [fault])


@pytest.mark.parametrize("busy", [due_folder, lambda site: things.received(site, MORNING - HOUR)])
def test_a_server_waits_for_sources_and_files(calm, busy):
    from tallyport.app.queue.night import lacking

    digest(MORNING)
    busy(calm)
    assert lacking(MORNING) == ["line_at_work"]


def test_an_old_failure_and_a_paused_destination_spoil_nothing(calm):
    from tallyport.app.queue.night import watch_night

    things.failed(calm, MORNING - DAY - HOUR)
    things.unsent(calm, MORNING, paused_at=MORNING)
    digest(MORNING - DAY)
    digest(MORNING)
    watch_night(at(MORNING))
    assert nights() == [MORNING]


def test_each_whole_pass_counts_though_a_watched_folder_is_due_again(calm):
    from tallyport.app.queue.night import close_night

    due_folder(calm)
    close_night(at(MORNING))
    close_night(at(MORNING + HOUR))
    assert nights() == [MORNING + HOUR]
