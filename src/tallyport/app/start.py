"""Making the application ready: settings, logs and an up-to-date database."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import django
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection
from filelock import FileLock

from tallyport.app.home import DATABASE_FILE, create_home, private_file
from tallyport.app.logs import configure_logs
from tallyport.app.store.migrating import migrate
from tallyport.core.errors import UsageError
from tallyport.core.problems import RefusedError

WEB_SETTINGS = "tallyport.app.web.settings"
_SETTINGS = "DJANGO_SETTINGS_MODULE"


@contextmanager
def application(*, web: bool = False) -> Iterator[None]:
    if os.environ.get(_SETTINGS) != WEB_SETTINGS:
        os.environ[_SETTINGS] = WEB_SETTINGS if web else "tallyport.app.settings"
    try:
        _start()
        yield
    except OperationalError as error:
        raise RefusedError("no_database", f"The database failed: {str(error).strip()}") from error


@cache
def _start() -> None:
    create_home()
    django.setup()
    configure_logs()
    # Two first commands would otherwise both create the tables.
    with FileLock(private_file("start.lock")):
        if connection.vendor == "sqlite":
            private_file(DATABASE_FILE)
        try:
            migrate()
        except (DatabaseError, ImproperlyConfigured) as error:
            raise UsageError(
                f"The database cannot be used: {str(error).strip()}\n"
                "Check TALLYPORT_HOME and DATABASE_URL."
            ) from error
