"""Whose job goes next."""

import io
from datetime import timedelta
from itertools import islice

import pytest
from django.utils import timezone

from tallyport.adapters.pack_loader import PackSource


class Line:
    """Files that nobody works on. They are rolled back, so no other test's worker meets them."""

    def __init__(self, site):
        from tallyport.app.queue.turns import Turns

        self.site, self.turns, self.busy, self.partners = site, Turns(), set(), {}

    def partner(self, name):
        from tallyport.app.store.models import Partner

        partner, _ = Partner.objects.get_or_create(slug=f"{self.site.partner.slug}-{name}")
        self.partners[partner.pk] = name
        return partner

    def put(self, name, count, state="received", **facts):
        from tallyport.app.store.models import Delivery, File, Reading

        card = Delivery.objects.create(partner=self.partner(name), state="expected", **facts)
        reading, _ = Reading.objects.get_or_create(sha256="0" * 64, pages=1)
        same = {"delivery": card, "state": state, "reading": reading, "size": 1}
        File.objects.bulk_create(File(**same) for _ in range(count))

    def take(self, count):
        """The partners whose jobs a worker with so much room would start."""
        from tallyport.app.queue.due import due_piles
        from tallyport.app.store.models import File

        piles = [pile for pile in due_piles() if pile.partner in self.partners]
        jobs = list(islice(self.turns.order(piles, busy=set(self.busy)), count))
        self.busy.update(jobs)
        owners = (File.objects.get(pk=job.file_id).delivery.partner_id for job in jobs)
        return "".join(self.partners[owner] for owner in owners)


@pytest.fixture
def waiting(site):
    from django.db import transaction

    with transaction.atomic():
        yield Line(site)
        transaction.set_rollback(True)


@pytest.mark.parametrize("state", ["received", "extracted", "normalized", "validated"])
def test_partners_take_turns_at_every_stage_however_much_one_sent(waiting, state):
    for _ in range(3):
        waiting.put("a", 20, state)
    assert waiting.take(2) == "aa"
    waiting.put("b", 2, state)
    waiting.put("c", 1, state)

    assert [waiting.take(1) for _ in range(6)] == list("bcabaa")


def test_one_sweep_takes_turns_too_and_reaches_past_what_is_busy(waiting):
    waiting.put("a", 70)
    waiting.put("b", 2)

    assert waiting.take(68) == "abab" + "a" * 64
    assert waiting.take(9) == "aaaa"


def test_a_partner_has_one_assembly_at_a_time(waiting):
    for name in "aab":
        waiting.put(name, 2, "awaiting_pages")

    assert (waiting.take(5), waiting.take(5)) == ("ab", "")


def test_an_upload_from_the_browser_goes_first_but_not_for_ever(waiting, site):
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.models import Delivery
    from tallyport.app.store.transitions import Work

    waiting.put("a", 9)
    files = [io.BytesIO(b"%%PDF-1.4 %d" % n) for n in range(6)]
    for number, file in enumerate(files):
        file.name = f"{number}.pdf"
    by_script = {"partner": waiting.partner("s"), "pack": PackSource("notices")}
    upload(
        [("s.pdf", files.pop())], **by_script, is_awaited=False, work=Work("", clock=timezone.now)
    )
    sent = {"partner": waiting.partner("b").pk, "pack": "notices", "files": files}
    assert site.client(site.person("admin", everywhere=True)).post("/upload/", sent).url

    assert waiting.take(3) == "bbb"
    card = Delivery.objects.filter(partner=sent["partner"])
    card.update(awaited_until=card.get().awaited_until - timedelta(minutes=2))
    assert waiting.take(4) == "asba"


@pytest.mark.chooses_its_database
def test_finding_the_next_jobs_costs_no_more_for_a_larger_batch(waiting):
    from django.db import connection

    def steps():
        """Of SQLite's virtual machine."""
        counted = []
        connection.connection.set_progress_handler(lambda: counted.append(1), 10)
        waiting.busy.clear()
        waiting.take(2)
        connection.connection.set_progress_handler(None, 0)
        return len(counted)

    waiting.put("a", 100)
    small = steps()
    waiting.put("a", 1000)

    assert steps() < 1.2 * small
