"""A digest as an email for one reader."""

from __future__ import annotations

from email.utils import format_datetime
from uuid import UUID

from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from tallyport.app.actions.working_hours import the_office
from tallyport.app.address import site_address
from tallyport.app.mail import Mailer
from tallyport.app.reports.digest.content import gist, heading, shown_to
from tallyport.app.reports.digest.readers import Reader
from tallyport.app.store.models import Digest
from tallyport.app.store.office_day import office_zone


def letter(digest: Digest, reader: Reader, *, mailer: Mailer, key: UUID) -> EmailMultiAlternatives:
    """A digest that has not been stored is a test."""
    with translation.override(reader.language), timezone.override(office_zone()):
        parts = shown_to(reader.access, digest)
        facts = {
            "digest": digest,
            "heading": heading(digest),
            "gist": gist(parts),
            "parts": parts,
            "office": the_office().name,
            "site": site_address(),
            "path": f"/digests/{digest.pk}/" if digest.pk else "/digests/",
            "language": reader.language,
        }
        subject = f"{facts['heading']}: {facts['gist']}"
        subject = subject if digest.pk else f"[{_('Test')}] {subject}"
        text = render_to_string("digests/mail.txt", facts)
        html = render_to_string("digests/mail.html", facts)
    headers = {
        "Message-ID": f"<digest.{key.hex}@{mailer.domain}>",
        "Date": format_datetime(digest.made_at or digest.due_at),
        "Auto-Submitted": "auto-generated",
    }
    return EmailMultiAlternatives(
        " ".join(subject.split()),
        text,
        mailer.sender,
        [reader.address],
        headers=headers,
        alternatives=[(html, "text/html")],
    )
