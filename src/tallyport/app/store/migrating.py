"""Bringing the database's tables up to date."""

from __future__ import annotations

import pkgutil
from functools import cache

from django.apps import AppConfig, apps
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from tallyport.app.store.locks import advisory_key
from tallyport.app.store.sessions import MisfitError, end_sessions

STARTING = "start"


def migrate() -> None:
    """The caller holds the lock for starting."""
    applied = _applied()
    if applied:
        require_known_schema()
    begun = {label for label, _ in applied}
    behind = [app for app in apps.get_app_configs() if not applied.issuperset(_migrations(app))]
    if new := [app for app in behind if app.label not in begun]:
        _create(new)
    if len(new) < len(behind):
        from django.core.management import call_command

        if connection.vendor == "postgresql":
            # Older processes connect again, wait for the lock, and then find the tables newer.
            end_sessions()
            _loosen_columns()
        call_command("migrate", verbosity=0, skip_checks=True)


def _loosen_columns() -> None:
    from tallyport.app.store.postgres.values import loosen_columns

    with transaction.atomic(), connection.cursor() as cursor:
        loosen_columns(cursor)


def require_known_schema() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT name FROM django_migrations WHERE app = 'store'")
        unknown = {name for (name,) in cursor.fetchall()} - _known()
    if unknown:
        raise MisfitError(
            f"A newer Tallyport has changed the database ({max(unknown)}), so this one has "
            "stopped. Upgrade it, and start it again."
        )


def check_new_connection(sender: object, **signal: BaseDatabaseWrapper) -> None:
    """On PostgreSQL, no connection is made during a migration, nor by a program older than it."""
    if signal["connection"].vendor == connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock_shared(%s)", [advisory_key(STARTING)])
        require_known_schema()


@cache
def _known() -> set[str]:
    return {name for _, name in _migrations(apps.get_app_config("store"))}


def _applied() -> set[tuple[str, str]]:
    """Much quicker than asking Django for a migration plan."""
    if "django_migrations" not in connection.introspection.table_names():
        return set()
    with connection.cursor() as cursor:
        cursor.execute("SELECT app, name FROM django_migrations")
        return set(cursor.fetchall())


def _migrations(app: AppConfig) -> list[tuple[str, str]]:
    return [(app.label, module.name) for module in pkgutil.iter_modules([f"{app.path}/migrations"])]


def _create(new: list[AppConfig]) -> None:
    """Straight from the models. Replaying the migrations gives the same tables, in seconds."""
    from django.db.migrations.recorder import MigrationRecorder

    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    with connection.schema_editor() as editor:
        for app in new:
            for model in app.get_models():
                if model._meta.can_migrate(connection):
                    editor.create_model(model)
            for label, name in _migrations(app):
                recorder.record_applied(label, name)
