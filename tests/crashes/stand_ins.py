"""What a fork may be told to do to itself before its command."""

import hashlib
import os
import pickle
import threading
from pathlib import Path

from django.utils import timezone

from tallyport.adapters.readers.pool import Readers
from tallyport.app.actions.digest_mail import mail_again
from tallyport.app.start import application
from tallyport.app.store.models import DigestMail, Team
from tallyport.app.store.transitions import Work


def remember_readings(folder):
    """The reader keeps nothing, so each question is put to a real one only once in a test."""

    def remembering(real):
        def ask(readers, path, *others, **options):
            question = path.read_bytes() + repr((real.__name__, others, options)).encode()
            kept = Path(folder, hashlib.sha256(question).hexdigest())
            if not kept.exists():
                draft = kept.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
                draft.write_bytes(pickle.dumps(real(readers, path, *others, **options)))
                draft.replace(kept)
            return pickle.loads(kept.read_bytes())

        return ask

    for name in ("read", "read_book", "reread", "draw"):
        setattr(Readers, name, remembering(getattr(Readers, name)))
    Readers.warm = Readers.start_book = lambda *_, **__: None


def add_team(address):
    """Only the web app can."""
    with application():
        Team.objects.create(name="Desk", addresses=[address])


def resolve_doubt(has_arrived):
    """An admin asks whether the mail that "may have arrived" did, and if not has it sent again."""
    with application():
        for mail in DigestMail.objects.filter(state=DigestMail.State.UNSURE):
            if has_arrived:
                DigestMail.objects.filter(pk=mail.pk).update(state=DigestMail.State.SENT)
            else:
                mail_again(mail.digest, work=Work("admin", clock=timezone.now))
