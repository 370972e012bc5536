"""The client, date and project that a request asks for."""

from __future__ import annotations

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import Http404

from tallyport.app.features.indicators.facts import projects_of
from tallyport.app.features.indicators.history import editions_of, tape_among
from tallyport.app.features.indicators.tapes import Tape
from tallyport.app.store.models import Edition, Partner
from tallyport.app.web.pages import Request, get_visible


@dataclass(frozen=True)
class Choice:
    partner: Partner
    editions: list[Edition]
    tape: Tape
    projects: list[str]
    project: str

    @property
    def query(self) -> str:
        """Carries the choice to the client's other pages."""
        project = {"project": self.project} if self.project else {}
        return urlencode({"date": self.tape.as_of.isoformat(), **project})

    @property
    def file_name(self) -> str:
        return f"{self.partner.slug} {self.project} {self.tape.as_of}"


def find_client(request: Request, slug: str) -> Partner:
    return get_visible(request, Partner.objects.all(), "pk", slug=slug)


def chosen(request: Request, partner: Partner) -> Choice:
    editions, date = editions_of(partner), request.GET.get("date")
    dated = [one for one in editions if not date or str(one.dataset.as_of) == date]
    if not dated:
        raise Http404
    tape = tape_among(editions, dated[-1])
    projects = [one["project"] for one in projects_of(tape) if one["project"]]
    # A project that was chosen under another date may not be in this tape.
    project = request.GET.get("project", "")
    if project not in projects:
        return Choice(partner, editions, tape, projects, "")
    tape = tape_among(editions, dated[-1], {"project": project})
    return Choice(partner, editions, tape, projects, project)
