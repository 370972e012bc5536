"""Making the application ready: settings, logs and an up-to-date database."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection
from django.db.backends.signals import connection_created

from tallyport.app.home import DATABASE_FILE, create_home, private_file
from tallyport.app.logs import configure_logs
from tallyport.app.store.locks import locked
from tallyport.app.store.migrating import STARTING, check_new_connection, migrate
from tallyport.app.store.outages import raise_if_outage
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
    except UsageError:
        raise
    except Exception as error:
        raise_if_outage(error)
        if not isinstance(error, OperationalError):
            raise
        raise RefusedError("no_database", f"The database failed: {str(error).strip()}") from error


@cache
def _start() -> None:
    create_home()
    django.setup()
    configure_logs()
    try:
        # Two first commands would otherwise both create the tables.
        with locked(STARTING):
            if connection.vendor == "sqlite":
                private_file(DATABASE_FILE)
            migrate()
    except (DatabaseError, ImproperlyConfigured) as error:
        if connection.vendor == "sqlite":
            raise_if_outage(error)
        raise UsageError(
            f"The database cannot be used: {str(error).strip()}\n"
            "Check TALLYPORT_HOME and DATABASE_URL."
        ) from error
    if connection.vendor == "postgresql":
        _join_the_others()


def _join_the_others() -> None:
    from tallyport.app.store.agreement import require_agreement
    from tallyport.app.store.models import SigningKey

    connection_created.connect(check_new_connection)
    require_agreement()
    if os.environ[_SETTINGS] == WEB_SETTINGS:
        own = {"key": str(settings.SECRET_KEY)}
        shared, _ = SigningKey.objects.get_or_create(pk=1, defaults=own)
        settings.SECRET_KEY = shared.key
