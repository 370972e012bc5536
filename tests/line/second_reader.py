"""Notices that go down the line with no reader and no queue, past a model that a test scripts."""

import hashlib
import io
import re
from copy import deepcopy
from decimal import Decimal

import pytest
from django.utils import timezone

from tallyport.adapters.pack_loader import PackSource
from tallyport.core.asking import ModelError
from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate, Evidence
from tests.line.notices import NoticesPack
from tests.web.documents import store_reading

_NOTICE = re.compile(r"(?:Item|Thing): (\w+)\W+(?:Price:|Costs) (\d+)")


def _weigh(_pack, parts, drafts, claims, **_):
    """A fence of the simplest kind, so that these tests are about the line alone."""
    printed = " ".join(line.text for p in parts for page in p.reading.pages for line in page.lines)
    weighed = {draft.values["item"]: deepcopy(draft) for draft in drafts}
    for claim in claims.records:
        draft, price = weighed.setdefault(claim["item"], Draft(dict(claim))), str(claim["price"])
        if price in printed:
            draft.values["price"], draft.doubts = Decimal(price), []
            draft.prove("price", f"{claims.by} read it too")
        else:
            draft.candidates.append(Candidate("price", price, "model", False, Evidence(price)))
            draft.doubt("disputed", "price", f"the model read {price}.")
    return list(weighed.values())


class Desk:
    """Set `trouble` or `meanwhile` to say what happens at the model's next calls."""

    def __init__(self, site, scripted, readers):
        self.site, self.partner, self.readers = site, site.partner, readers
        self.trouble = self.meanwhile = self.price = self.reads = None
        self.install = lambda: scripted(text=self._answer)
        self.asked = self.install().asked

    def _answer(self, question):
        if self.meanwhile:
            self.meanwhile()
        if self.trouble:
            raise ModelError(self.trouble, "The provider says no.")
        if self.reads:
            return {"records": self.reads}
        found = _NOTICE.findall(question.text)
        return {"records": [{"item": i, "price": self.price or int(p)} for i, p in found]}

    @property
    def work(self):
        from tallyport.app.store.transitions import Work

        return Work("ana", clock=timezone.now)

    @property
    def files(self):
        from tallyport.app.store.models import File

        return File.objects.filter(delivery__partner=self.partner).order_by("id")

    def policy(self, name):
        self.partner.model_policy = name
        self.partner.save()

    def send(self, *texts, kind="pdf", **how):
        from tallyport.app.actions.upload import upload

        contents = [store_reading(text, kind) for text in texts]
        named = [(f"{hashlib.sha256(c).hexdigest()[:6]}.{kind}", io.BytesIO(c)) for c in contents]
        upload(named, partner=self.partner, pack=PackSource("notices"), work=self.work)
        return self.drain(**how)

    def due(self):
        from tallyport.app.queue.due import due_jobs

        own = set(self.files.values_list("id", flat=True))
        return [job for job in due_jobs(per_stage=1000) if job.file_id in own]

    def drain(self, *, leaving=()):
        """As one worker would, the earliest stage first. Return the files' states."""
        from tallyport.app.stages.line import Stage, run_stage
        from tallyport.app.stages.second_reader.pause import Pause
        from tallyport.app.store.transitions import Work

        pause, done = Pause(), set()
        while due := [job for job in self.due() if job.stage not in leaving]:
            job = min(due, key=lambda job: (list(Stage).index(job.stage), job.file_id))
            assert job not in done, "a job left its file where it was"
            done.add(job)
            file, work = self.files.get(pk=job.file_id), Work(job.stage, clock=timezone.now)
            run_stage(job.stage, file=file, readers=self.readers, work=work, pause=pause)
        return [file.state for file in self.files]

    def later(self):
        from tallyport.app.stages.second_reader.postponed import hurry, postponed_files

        hurry(postponed_files().filter(delivery__partner=self.partner), now=timezone.now())
        return self.drain()

    def normalize_again(self):
        from tallyport.app.actions.rerun import rerun
        from tallyport.app.stages.line import Stage

        assert not rerun(Stage.NORMALIZE, list(self.files), clock=timezone.now)
        return self.drain()

    def versions(self, *states):
        from tallyport.app.store.models import Version

        own = Version.objects.filter(record__partner=self.partner).order_by("id")
        return list(own.filter(state__in=states) if states else own)

    def prices(self):
        return {one.data["item"]: one.data["price"] for one in self.versions("published")}

    def held_for(self):
        return [[p["code"] for p in one.problems] for one in self.versions("needs_review")]


@pytest.fixture
def desk(site, scripted, readers, monkeypatch):
    from tallyport.app.store.models import Consultation

    monkeypatch.setattr(NoticesPack, "weigh_claims", _weigh)
    yield Desk(site, scripted, readers)
    # Another test's worker would take up what is postponed.
    Consultation.objects.filter(state="postponed").delete()
