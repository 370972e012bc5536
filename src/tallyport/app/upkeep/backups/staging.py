"""A backup's rows in a scratch database: loaded as they were, then migrated to the present."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, IntegrityError
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from tallyport.app.store.scratch import scratch_database
from tallyport.app.upkeep.backups import tables
from tallyport.app.upkeep.backups.container import Manifest, damaged, read_members, too_new

STAGED = "staged"
_APP = "store"


@contextmanager
def staged(backup: Path, manifest: Manifest, *, folder: Path) -> Iterator[None]:
    """Within it, the alias STAGED has the rows. The whole file has then been found sound."""
    path = folder / "staged.sqlite3"
    # As the default, so that a migration which moves data finds these rows.
    with scratch_database(path, DEFAULT_DB_ALIAS) as scratch:
        _load_and_migrate(backup, manifest, scratch)
    with scratch_database(path, STAGED):
        yield


def _load_and_migrate(backup: Path, manifest: Manifest, scratch: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(scratch)
    applied = [(_APP, name) for name in manifest.migrations]
    if not all(one in executor.loader.graph.nodes for one in applied):
        raise too_new(backup)
    try:
        then = executor.loader.project_state(applied).apps.get_app_config(_APP)
        executor.recorder.ensure_schema()
        # The editor puts off checking references until it ends.
        with scratch.schema_editor() as editor:
            for model in then.get_models():
                editor.create_model(model)
            for name, content in read_members(backup):
                if name.startswith("tables/"):
                    model = then.get_model(name.split("/")[1])
                    tables.insert(model, tables.rows_in(content, model), using=DEFAULT_DB_ALIAS)
    except (LookupError, ValueError, TypeError, OverflowError, ValidationError, IntegrityError):
        raise damaged(backup, "its rows do not fit its tables") from None
    for app, name in applied:
        executor.recorder.record_applied(app, name)
    executor = MigrationExecutor(scratch)
    executor.migrate(executor.loader.graph.leaf_nodes(_APP))
