"""Mailing digests: one message an address, and never a second unless a person asks."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime, timedelta

import structlog
from django.db import transaction
from django.db.models import Max, Q, QuerySet

from tallyport.app import mail as smtp
from tallyport.app.actions.managing import require_manager
from tallyport.app.reports.digest.letter import letter
from tallyport.app.reports.digest.readers import readers_of, team_of, teams
from tallyport.app.store.alerts import backoff, clear_alert, raise_alert
from tallyport.app.store.models import Alert, Digest, DigestMail
from tallyport.app.store.transitions import Work

log = structlog.get_logger(__name__)

State = DigestMail.State
ABOUT = "digest_mail"
_MOST_ATTEMPTS = 24
"""About three days' worth."""
_TOLD_FOR = timedelta(hours=12)
"""An interruption may come to light only as the next digest is made, and must outlast that."""
_INTERRUPTED = "The program stopped before the mail server confirmed the mail."
_NO_ADDRESS = "Nobody who should get the digest has an email address."


def own_up_to_interrupted_mail(now: datetime) -> None:
    """Under the digests' lock, so whoever was handing one over is gone."""
    if (interrupted := DigestMail.objects.filter(state=State.SENDING)).exists():
        with transaction.atomic():
            interrupted.update(state=State.UNSURE, error=_INTERRUPTED, due_at=now + _TOLD_FOR)
            _keep_alert(now)


def send_due_mail(clock: Callable[[], datetime]) -> None:
    """Under the digests' lock."""
    outage: smtp.MailError | None = None
    for mail in DigestMail.objects.filter(due_at__lte=clock(), state=State.DUE):
        # A server that is down would make each of the others wait for the same time-out.
        failure = outage or _attempt(mail)
        outage = failure if type(failure) is smtp.MailError else None
        if failure:
            _note_failure(mail, failure, clock())
    _keep_alert(clock())


def mail_again(digest: Digest, *, work: Work) -> int:
    """To those who surely or possibly did not get it. Returns how many they are."""
    require_manager(work.access)
    unsent = digest.mails.filter(state__in=(State.DUE, State.UNSURE, State.FAILED))
    return unsent.exclude(error="").update(state=State.DUE, due_at=work.clock(), attempts=0)


def _row(mail: DigestMail) -> QuerySet[DigestMail]:
    return DigestMail.objects.filter(pk=mail.pk)


def _attempt(mail: DigestMail) -> smtp.MailError | None:
    team = team_of(mail.digest)
    reader = readers_of(team).get(mail.address) if team else None
    if reader is None:
        _row(mail).delete()
        return None
    try:
        mailer = smtp.load_mailer()
        message = letter(mail.digest, reader, mailer=mailer, key=mail.key)
        mailer.send(message, handing_over=lambda: _row(mail).update(state=State.SENDING))
    except smtp.MailError as failure:
        return failure
    _row(mail).update(state=State.SENT, error="", attempts=mail.attempts + 1)
    log.info("digest_sent", digest=mail.digest_id, mail=mail.pk)
    return None


def _note_failure(mail: DigestMail, failure: smtp.MailError, now: datetime) -> None:
    state, attempts = State.DUE, mail.attempts + 1
    if isinstance(failure, smtp.UnsureError):
        state = State.UNSURE
    elif isinstance(failure, smtp.RejectedError) or attempts >= _MOST_ATTEMPTS:
        state = State.FAILED
    due_at = now + backoff(attempts)
    _row(mail).update(state=state, error=str(failure), attempts=attempts, due_at=due_at)
    log.warning("digest_not_sent", digest=mail.digest_id, mail=mail.pk, reason=str(failure))


def _keep_alert(now: datetime) -> None:
    """It is open while a mail is being retried, or a team's latest digest missed someone."""
    current = teams()
    made = Digest.objects.exclude(made_at=None).filter(team_number__in=[t.number for t in current])
    latest = made.order_by().values("team_number").annotate(last=Max("id")).values("last")
    missed = Q(state__in=(State.UNSURE, State.FAILED), digest__in=latest)
    missed |= Q(state=State.UNSURE, error=_INTERRUPTED, due_at__gt=now)
    trouble = DigestMail.objects.filter(Q(state=State.DUE) | missed).exclude(error="").first()
    message, path = "", "/manage/digests/"
    if trouble:
        message, path = trouble.error, f"/digests/{trouble.digest_id}/"
    elif smtp.is_mail_set_up() and made.exists() and not any(map(readers_of, current)):
        message = _NO_ADDRESS
    said = Alert.objects.filter(about=ABOUT, cleared_at=None).values_list("message", "path").first()
    if message and said != (message, path):
        raise_alert(ABOUT, title="The digest was not mailed.", message=message, path=path, now=now)
    elif said and not message:
        clear_alert(ABOUT, now=now)
