"""What a fork may be told to do to itself before its command."""

import hashlib
import os
import pickle
import sys
import threading
from dataclasses import replace
from pathlib import Path

from django.utils import timezone

from tallyport.adapters.destinations.webhook.client import Receiver
from tallyport.adapters.readers.pool import Readers
from tallyport.adapters.readers.process import ReaderProcess
from tallyport.app.actions import upload
from tallyport.app.actions.digest_mail import mail_again
from tallyport.app.actions.sign_in import first_admin
from tallyport.app.actions.tokens import make_token
from tallyport.app.queue import service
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

    for name in ("read", "read_book", "reread", "draw", "find_photos"):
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


def print_token():
    with application():
        print(make_token(first_admin(), "test", work=Work("admin", clock=timezone.now)))


def serve_uploads_that_meet():
    """Two uploads are both stored before either is recorded, and then race."""
    del os.environ["TALLYPORT_URL"]
    receive, both = upload.receive, threading.Barrier(2, timeout=120)
    upload.receive = lambda *given, **options: (both.wait(), receive(*given, **options))[1]


def poison_the_reader(mishap):
    """A file that holds the word POISON makes the reader `crash`, or `hang` past a short limit."""
    os.environ["READER_MISHAP"] = mishap
    sys.path.insert(1, str(Path(__file__).with_name("poison")))
    ask, limits = ReaderProcess.ask, threading.local()

    def ask_briefly(process, request):
        # Only for that file, so that no good one fails on a slow machine.
        limits.seconds = 1 if mishap == "hang" and b"POISON" in request.path.read_bytes() else 120
        return ask(process, request)

    ReaderProcess.ask = ask_briefly
    ReaderProcess._seconds = property(lambda _: limits.seconds, lambda *_: None)


def forget_webhook_ids():
    """A fault, which the tests must find."""
    send = Receiver.send
    Receiver.send = lambda receiver, parcel, *others, **options: send(
        receiver, replace(parcel, id=f"msg_{os.getpid()}"), *others, **options
    )


def hurry_the_schedule():
    service._TICK_SECONDS = 0.5
