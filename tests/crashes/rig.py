"""A home with its servers, which can be put back to how it was."""

import os
import shutil
import time
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta

from tests.crashes.forks import forks
from tests.crashes.scenario import FIRST_DAY
from tests.line.drivers import ROOT
from tests.outbox.office import SECRET, Receiver
from tests.servers.smtp import smtp_server

# Coverage would write a file for each of thousands of forks.
_NOT_INHERITED = ("TALLYPORT_", "DATABASE_URL", "AWS_", "COVERAGE_")


class Rig:
    def __init__(self, folder, stack, *, postgres):
        self.folder, self.postgres = folder, postgres
        self.home, self.inbox = folder / "disk" / "home", folder / "inbox"
        self.receiver = stack.enter_context(Receiver())
        self.smtp = stack.enter_context(smtp_server())
        self.wordpress = None
        self.day = FIRST_DAY
        self.remembers_readings = True
        self._saved, self._points = {}, folder / "points"
        for name in ("disk", "inbox", "readings", "saved"):
            (folder / name).mkdir(parents=True)
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        self.env |= self.smtp.environment | {
            "TALLYPORT_HOME": str(self.home),
            "TALLYPORT_URL": "https://tours.example.org",
            "DJANGO_SETTINGS_MODULE": "tallyport.app.web.settings",
            "WEBHOOK_SECRET": SECRET,
            "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT)]),
        }
        if postgres:
            self.env["DATABASE_URL"] = postgres.create_database()
        self._start = stack.enter_context(forks(folder, self.env))
        self._since = time.monotonic()

    def start(self, *arguments, before=(), **order):
        """On the step's day. The clock never jumps within one, so no time-out is waited out.

        `before` lists `[module:function, argument...]` of this package, to be called in the fork.
        """
        now = datetime.fromisoformat(f"{self.day}T09:00+00:00")
        now += timedelta(seconds=time.monotonic() - self._since)
        before = [[f"tests.crashes.{name}", *given] for name, *given in before]
        if self.remembers_readings:
            before = [
                ["tests.crashes.stand_ins:remember_readings", self.folder / "readings"],
                *before,
            ]
        self._points.write_text("")
        return self._start(
            arguments=arguments, now=now.isoformat(), before=before, points=self._points, **order
        )

    def call(self, *arguments, **order):
        return self.start(*arguments, **order).finish()

    def points(self):
        """Those that the latest command has passed."""
        return self._points.read_text().splitlines()

    @property
    def said(self):
        """What the latest command has printed so far."""
        return "".join((self.folder / name).read_text("utf-8") for name in ("out", "err"))

    def save(self, name):
        copy = self.folder / "saved" / name
        _mirror(self.home, copy / "home")
        _mirror(self.inbox, copy / "inbox")
        database = self.postgres and self.postgres.create_database(
            template=self.env["DATABASE_URL"]
        )
        sent = list(self.receiver.requests), list(self.smtp.mails)
        self._saved[name] = copy, database, sent, self.day

    def restore(self, name):
        copy, database, (requests, mails), self.day = self._saved[name]
        _mirror(copy / "home", self.home)
        _mirror(copy / "inbox", self.inbox)
        if database:
            own = self.env["DATABASE_URL"]
            self.postgres.drop_database(own)
            names = [url.rpartition("/")[2] for url in (own, database)]
            self.postgres.query("CREATE DATABASE {} TEMPLATE {}".format(*names))
            # Until then, a crash would take the copy's sequences back to where they were copied.
            self.postgres.query("CHECKPOINT")
        if self.wordpress:
            self.wordpress.empty()
        self.receiver.requests[:], self.smtp.mails[:] = requests, mails


@contextmanager
def rigged(folder, *, postgres=None):
    with ExitStack() as stack:
        yield Rig(folder, stack, postgres=postgres)


def _mirror(source, target):
    if target.exists():
        shutil.rmtree(target)
    shutil.copytree(source, target)
