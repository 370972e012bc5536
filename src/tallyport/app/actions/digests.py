"""Making each team's digest, once a day, when the night's work is done."""

from __future__ import annotations

from datetime import datetime, timedelta

import structlog
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tallyport.app.actions.clocks import refresh_clocks
from tallyport.app.actions.digest_mail import own_up_to_interrupted_mail, send_due_mail
from tallyport.app.mail import is_mail_set_up
from tallyport.app.reports.digest.content import gather
from tallyport.app.reports.digest.readers import readers_of, teams
from tallyport.app.reports.digest.shapes import Scope, latest_marks, of_team
from tallyport.app.store.locks import locked
from tallyport.app.store.models import (
    Delivery,
    Digest,
    DigestMail,
    File,
    LoggedEvent,
    Partner,
    Source,
    SourceItem,
    Team,
)
from tallyport.app.store.office_day import office_zone
from tallyport.app.store.transitions import Work
from tallyport.core.states import IN_PROGRESS

log = structlog.get_logger(__name__)

LONGEST_WAIT = timedelta(hours=2)
# Listings and drafts follow the line by a moment.
_QUIET = timedelta(minutes=1)


def send_digests(work: Work, *, now_anyway: bool = False) -> None:
    """`now_anyway` waits neither for the hour nor for the line. It is still one a day."""
    with locked("digests"):
        # First, so that today's digest tells of an earlier one that may have gone missing.
        own_up_to_interrupted_mail(work.clock())
        _make_due(work.clock(), now_anyway=now_anyway)
        send_due_mail(work.clock)


def _make_due(now: datetime, *, now_anyway: bool) -> None:
    local = now.astimezone(office_zone())
    unmade = Digest.objects.filter(made_at=None)
    for team in teams():
        waiting = unmade.filter(team_number=team.number).first()
        if waiting is None and (now_anyway or _is_due(team, local)):
            waiting, _ = Digest.objects.defer("content").get_or_create(
                team_number=team.number, day=local.date(), defaults={"due_at": now}
            )
        if waiting and waiting.made_at is None:
            is_overdue = now >= waiting.due_at + LONGEST_WAIT
            if now_anyway or is_overdue or not is_at_work(team, now):
                _make(waiting, team, now)


def fill_in(digest: Digest, team: Team, *, now: datetime) -> None:
    """With all since the team's last digest; for a new team, since the last that anyone got."""
    refresh_clocks()
    made = Digest.objects.exclude(made_at=None).defer("content")
    previous = made.filter(team_number=team.number).first()
    previous = previous or made.filter(made_at__lte=team.created_at or now).first()
    with transaction.atomic():
        # Whoever is writing a change holds its partner, so none with a lower id is still to come.
        list(Partner.objects.select_for_update().order_by("pk").values_list("pk"))
        digest.marks = latest_marks(now)
    digest.team_name, digest.made_at = team.name, now
    digest.since = previous.made_at if previous else None
    with timezone.override(office_zone()):
        digest.content = gather(Scope(team, previous.marks if previous else {}, digest.marks, now))


def _is_due(team: Team, local: datetime) -> bool:
    hour = local.replace(hour=team.hour, minute=0, second=0, microsecond=0)
    if local < hour:
        return False
    if team.created_at:
        return team.created_at <= hour
    # An office with nothing set up yet keeps today's digest for its first files.
    return Delivery.objects.exists() or Source.objects.exists()


def is_at_work(team: Team, now: datetime) -> bool:
    """A source that is failing is not waited for: that is what the digest has to tell."""
    sources = of_team(team, Source.objects.filter(paused_at=None))
    last = LoggedEvent.objects.exclude(file=None).values_list("at", flat=True).last()
    return (
        sources.filter(Q(due_at=None) | Q(due_at__lte=now), failures=0).exists()
        or SourceItem.objects.filter(source__in=sources, state=SourceItem.State.LEFT).exists()
        or of_team(team, File.objects.filter(state__in=IN_PROGRESS), "delivery").exists()
        or (last is not None and now - _QUIET < last <= now)
    )


def _make(digest: Digest, team: Team, now: datetime) -> None:
    fill_in(digest, team, now=now)
    filled = ("team_name", "made_at", "since", "marks", "content")
    with transaction.atomic():
        unmade = Digest.objects.filter(pk=digest.pk, made_at=None)
        if not unmade.update(**{name: getattr(digest, name) for name in filled}):
            return
        DigestMail.objects.bulk_create(
            DigestMail(digest=digest, address=address, state=DigestMail.State.DUE, due_at=now)
            for address in (readers_of(team) if is_mail_set_up() else ())
        )
    log.info("digest", team=team.number, day=str(digest.day))
