"""Setting up who gets a digest."""

from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from uuid import uuid4

from django.db import transaction
from django.utils.translation import gettext as _

from tallyport.app.actions.digests import fill_in
from tallyport.app.actions.managing import require_manager, require_unchanged
from tallyport.app.mail import MailError, load_mailer
from tallyport.app.reports.digest.letter import letter
from tallyport.app.reports.digest.readers import Reader, language_for
from tallyport.app.store.models import Digest, Team, User
from tallyport.app.store.office_day import office_day
from tallyport.app.store.transitions import Work
from tallyport.core.errors import UsageError


@dataclass(frozen=True, slots=True)
class TeamSpec:
    name: str
    member_ids: list[int]
    addresses: list[str]
    packs: list[str] | None = None
    partner_ids: list[int] | None = None
    language: str = ""
    hour: int = 7

    @classmethod
    def of(cls, team: Team) -> TeamSpec:
        return cls(*(getattr(team, field.name) for field in fields(cls)))


def save_team(team: Team, spec: TeamSpec, *, seen: str, work: Work) -> None:
    require_manager(work.access)
    if not (spec.member_ids or spec.addresses):
        raise UsageError(_("Choose at least one member, or give an address."))
    if spec.packs == [] or spec.partner_ids == []:
        raise UsageError(_("Choose at least one kind of data and one partner, or allow them all."))
    columns = asdict(spec) | {"addresses": sorted({one.lower() for one in spec.addresses})}
    with transaction.atomic():
        if Team.objects.filter(name__iexact=spec.name).exclude(pk=team.number).exists():
            raise UsageError(_("Another team has this name."))
        if team.number:
            stored = Team.objects.select_for_update().filter(pk=team.pk)
            require_unchanged(TeamSpec.of(stored.first() or Team()), seen=seen)
            stored.update(**columns)
        else:
            team.pk = Team.objects.create(created_at=work.clock(), **columns).pk
            Digest.objects.filter(team_number=Team().number, made_at=None).delete()


def remove_team(team: Team, *, work: Work) -> None:
    """Its digests stay, for admins to read."""
    require_manager(work.access)
    with transaction.atomic():
        Digest.objects.filter(team_number=team.number, made_at=None).delete()
        Team.objects.filter(pk=team.pk).delete()


def send_test(team: Team, user: User, *, work: Work) -> None:
    """What the team's next digest holds so far, to this person alone. Nothing is stored."""
    require_manager(work.access)
    if not user.email:
        raise UsageError(_("Add your email address under “Your account” first."))
    now = work.clock()
    digest = Digest(day=office_day(now), due_at=now)
    reader = Reader(user.email, user.access, language_for(team, user.language))
    try:
        mailer = load_mailer()
        fill_in(digest, team, now=now)
        mailer.send(letter(digest, reader, mailer=mailer, key=uuid4()), handing_over=None)
    except MailError as error:
        raise UsageError(str(error)) from error
