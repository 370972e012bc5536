"""What tests have done inside an installation, several commands to a process."""

import io
import json
import os
import pkgutil
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from datetime import UTC, date
from decimal import Decimal
from pathlib import Path

import time_machine
from django.utils import timezone
from PIL import Image

from tallyport.app.start import application
from tallyport.cli.main import main
from tests.upkeep.office import LEAVER, MARKER, STAYER, flyer, tape, zipped

TITLE = f"{MARKER.title()} Island Escape"


def command(*arguments, status=0):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out:
        ended = main(list(map(str, arguments)))
    said = out.detach().getvalue().decode()
    assert ended == status, (arguments, said)
    return json.loads(said) if "--json" in arguments else said


def commands(*lines):
    return [command(*line) for line in lines]


def refusals(*lines):
    said = []
    for line in lines:
        with redirect_stderr(io.StringIO()) as err:
            command(*line, status=1)
        said.append(err.getvalue())
    return said


def send(partner, pack, *paths):
    dated = ["--as-of", "2026-10-31"] if pack == "receivables" else []
    scope = ["--pack", pack, "--partner", partner, "--country", "BR" if dated else "US"]
    return command("run", *paths, *scope, *dated, "--json")["files"]


def work():
    from tallyport.app.store.transitions import Work

    return Work("ana", clock=timezone.now)


def stored_names():
    from tallyport.app.store.storage import storage

    return sorted(entry.name for entry in storage.walk())


def furnish(folder, receiver, secret):
    """Returns the blobs that there were before the leaver came."""
    import structlog

    from tallyport.app.actions.connections import add_destination
    from tallyport.app.features.catalogue.presenting import upload_photo
    from tallyport.app.store import models

    folder = Path(folder)
    shared, rows = flyer(folder / "kyoto.pdf", "Kyoto in Autumn"), tape(folder / "tape.csv")
    command("hosts", "allow", receiver.partition("//")[2])
    add_destination("webhook", {"url": f"{receiver}/in", "secret": secret}, work=work())
    models.Team.objects.create(name="Desk", addresses=["desk@example.org"])
    send(STAYER, "tours", shared)
    send(STAYER, "receivables", rows)
    before = stored_names()

    own = flyer(folder / f"{MARKER}.pdf", TITLE, "777")
    unpriced = flyer(folder / "unpriced.pdf", f"Trails of {MARKER.title()}", None, "May 3-7")
    send(LEAVER, "tours", zipped(folder / "both.zip", shared, own), unpriced)
    send(LEAVER, "receivables", rows, tape(folder / "second.csv", MARKER, first=7))
    (held,) = command("review", "list", "--pack", "tours", "--json")["records"]
    values = ("price_from=1450", "currency=USD", f"airline={MARKER} Air")
    command("review", "approve", held["id"], *(f"--set={value}" for value in values))
    command("nightly")

    leaver, now = models.Partner.objects.get(slug=LEAVER), timezone.now()
    Image.new("RGB", (900, 600), "teal").save(photo := io.BytesIO(), "JPEG")
    photo.seek(0)
    upload_photo(leaver.records.get(published__data__title=TITLE), photo, work=work())
    leaver.sources.create(kind="folder", name=MARKER, pack="tours", settings={}, paused_at=now)
    call = {"at": now, "day": date(2041, 3, 2), "counted": Decimal("0.00012345"), "key": "k"}
    for partner in (leaver, None):
        models.ModelCall.objects.create(partner=partner, reply=json.dumps([MARKER, None]), **call)
    file = models.File.objects.get(name=own.name)
    models.Consultation.objects.create(state="failed", pages=[file.pk], message=MARKER).files.add(
        file
    )
    models.PlaceAlias.objects.create(key=MARKER, name=MARKER, partner=leaver, person="ana", at=now)
    models.User.objects.create(username="ana", role="analyst", partner_ids=[leaver.pk])
    structlog.get_logger("tallyport").error("stage_error", subject=file.ref, exception=MARKER)
    structlog.get_logger("tallyport").error("step_error", exception=MARKER)
    command("nightly")
    return before


def log_calls(*subjects):
    from tallyport.app.store.models import ModelCall

    for subject in subjects:
        now, reply = timezone.now(), MARKER if subject == "f_1" else "fine"
        ModelCall.objects.create(subject=subject, at=now, day=now.date(), counted=0, reply=reply)


def signs_in(username, password):
    from tallyport.app.store.models import User

    return User.objects.get(username=username).check_password(password)


def everything():
    """Each row of each table, with the type of each value."""
    from django.apps import apps

    from tallyport.app.store.credentials import unseal

    def plain(row):
        row |= {"credentials": unseal(row["credentials"])} if "credentials" in row else {}
        return json.loads(json.dumps(row, default=repr))

    return {
        model.__name__: list(map(plain, model._base_manager.order_by("pk").values()))
        for model in apps.get_app_config("store").get_models()
        if model.__name__ not in ("WorkerBeat", "SigningKey")
    }


def sql(*statements):
    from django.db import connection

    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def interrupt(place, how, signals, *arguments):
    """Run a command that is killed, or waits for the test, just before it first calls `place`."""
    owner_name, _, name = place.rpartition(".")
    owner = pkgutil.resolve_name(owner_name)
    real = getattr(owner, name)

    def stand_in(*given, **options):
        if how == "kill":
            os.kill(os.getpid(), signal.SIGKILL)
        Path(signals, "waiting").touch()
        while not Path(signals, "go").exists():
            time.sleep(0.02)
        return real(*given, **options)

    setattr(owner, name, stand_in)
    return main(list(arguments))


def pages(*paths):
    """What an admin gets for each: its status and its length."""
    from django.test import Client

    from tallyport.app.store.models import User

    client = Client(headers={"host": "localhost"})
    admin, _ = User.objects.get_or_create(username="boss", role="admin")
    client.force_login(admin, "django.contrib.auth.backends.ModelBackend")
    return [(one.status_code, len(one.getvalue())) for one in map(client.get, paths)]


def in_turn(*calls):
    return [globals()[name](*arguments) for name, *arguments in calls]


if __name__ == "__main__":
    now, function, arguments = json.loads(sys.argv[1])
    time_machine.travel(now).start()
    if "TALLYPORT_STORAGE_URL" in os.environ:
        import botocore.auth

        # The server refuses a signature from another time than its own.
        real_now = time_machine.escape_hatch.datetime.datetime.now
        botocore.auth.get_current_datetime = lambda: real_now(UTC).replace(tzinfo=None)
    with application(web=True):
        print("\n" + json.dumps(globals()[function](*arguments), default=str))
