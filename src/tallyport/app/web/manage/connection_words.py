"""What the pages call each kind of source and destination, and how each stands."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, slots=True)
class Words:
    title: StrOrPromise
    about: StrOrPromise = ""


KINDS = {
    "folder": Words(_("Watched folder"), _("On this machine, or a share mounted on it.")),
    "drive": Words("Google Drive", _("A folder that the partner shares with you.")),
    "portal": Words(_("Web portal"), _("A page that links to the files, with or without a login.")),
    "imap": Words(_("Mailbox"), _("Mail from the partner's addresses, read over IMAP.")),
    "s3": Words(_("S3 bucket"), _("At Amazon, or any service that works the same way.")),
    "sftp": Words(_("SFTP server"), _("A folder on a file server.")),
    "wordpress": Words("WordPress", _("Keeps a post on your site for each published record.")),
    "webhook": Words("Webhook", _("Sends each change, signed, to a program of yours.")),
}
CHOICES = {
    "none": pgettext_lazy("setting", "None"),
    "form": pgettext_lazy("setting", "Form"),
    "basic": pgettext_lazy("setting", "Basic"),
    "publish": pgettext_lazy("setting", "Published"),
    "draft": pgettext_lazy("setting", "Draft"),
    "pending": pgettext_lazy("setting", "Pending"),
    "private": pgettext_lazy("setting", "Private"),
    "tls": "TLS",
    "starttls": "STARTTLS",
}


def words_for(kind: str) -> Words:
    return KINDS.get(kind) or Words(kind)
