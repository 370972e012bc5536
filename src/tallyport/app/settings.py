"""Django settings, all from the environment."""

from __future__ import annotations

import os
from typing import Any

from tallyport.app.home import DATABASE_FILE, home_path
from tallyport.app.store.choice import chosen_storage
from tallyport.core.errors import UsageError


def _database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": home_path() / DATABASE_FILE,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                # Each of a server's threads has a connection, and so a cache (in kilobytes).
                "init_command": "PRAGMA journal_mode = WAL; PRAGMA cache_size = -512",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise UsageError("DATABASE_URL must start with postgresql://. Unset it to use SQLite.")
    import environ

    try:
        return dict(environ.Env.db_url_config(url, engine="tallyport.app.store.postgres"))
    except ValueError as error:
        raise UsageError("DATABASE_URL is not a valid URL.") from error


DATABASES = {"default": {**_database(), "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
AUTH_USER_MODEL = "store.User"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["tallyport.app", "tallyport.app.store"]
STORAGES = {"default": chosen_storage()}
LOGGING_CONFIG = None
TIME_ZONE = "UTC"
USE_I18N = False
USE_TZ = True
