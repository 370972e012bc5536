"""Who gets a team's digest, and how much of it."""

from __future__ import annotations

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet

from tallyport.app.store.models import Digest, Team, User
from tallyport.core.access import RIGHTS, Access, Role

_OFFICE_ROLES = (Role.ADMIN, Role.DATA_TEAM)


@dataclass(frozen=True, slots=True)
class Reader:
    address: str
    access: Access
    language: str


def teams() -> list[Team]:
    """With none set up, the whole office."""
    return list(Team.objects.all()) or [Team()]


def team_of(digest: Digest) -> Team | None:
    """None once it has been removed."""
    return Team.objects.filter(pk=digest.team_number).first() if digest.team_number else Team()


def members_of(team: Team) -> QuerySet[User]:
    people = User.objects.filter(disabled_at=None)
    if team.number:
        return people.filter(pk__in=team.member_ids)
    return people.filter(role__in=_OFFICE_ROLES)


def readers_of(team: Team) -> dict[str, Reader]:
    """An address that belongs to an account is held to that account, however it was entered."""
    addresses = [*(member.email for member in members_of(team)), *team.addresses]
    people, readers = list(User.objects.exclude(email="")), {}
    for address in dict.fromkeys(address.lower() for address in addresses if address):
        owners = [person for person in people if person.email.lower() == address]
        active = [person for person in owners if person.is_active]
        if active or not owners:
            own = active[0].language if active else ""
            access = _least([person.access for person in active] or [_outsider(team)])
            readers[address] = Reader(address, access, language_for(team, own))
    return readers


def language_for(team: Team, own: str) -> str:
    return team.language or own or settings.LANGUAGE_CODE


def digests_for(user: User) -> QuerySet[Digest]:
    """The office's and those of the person's teams. An admin has them all."""
    made = Digest.objects.exclude(made_at=None)
    if user.access.manages_everything:
        return made
    own = [
        team.number
        for team in Team.objects.all()
        if user.pk in team.member_ids or user.email.lower() in team.addresses
    ]
    return made.filter(team_number__in=[Team().number, *own])


def _outsider(team: Team) -> Access:
    partners = None if team.partner_ids is None else frozenset(team.partner_ids)
    return Access(RIGHTS[Role.LEADERSHIP], partners)


def _least(accesses: list[Access]) -> Access:
    """For a mailbox that several accounts share."""
    limits = [access.partners for access in accesses if access.partners is not None]
    rights = frozenset.intersection(*(access.rights for access in accesses))
    return Access(rights, frozenset.intersection(*limits) if limits else None)
