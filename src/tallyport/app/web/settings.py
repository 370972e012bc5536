"""What the web application adds to the settings. Commands start quicker without it."""

from __future__ import annotations

import secrets
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock

from tallyport.adapters.readers.limits import MAX_ARCHIVE_MEMBERS
from tallyport.app.address import site_address
from tallyport.app.home import private_file
from tallyport.app.settings import *  # noqa: F403
from tallyport.app.settings import INSTALLED_APPS, STORAGES
from tallyport.app.wording.catalogues import compile_catalogues


def _secret_key() -> str:
    path = private_file("secret.key")
    if not path.read_text("ascii"):
        path.write_text(secrets.token_urlsafe(50), "ascii")
    return path.read_text("ascii")


with FileLock(private_file("start.lock")):
    SECRET_KEY = _secret_key()
    LOCALE_PATHS = [compile_catalogues()]

# The address that people use, where it is not this machine's own.
_PUBLIC = urlsplit(site_address(""))
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [_PUBLIC.hostname])]
CSRF_TRUSTED_ORIGINS = [f"{_PUBLIC.scheme}://{_PUBLIC.netloc}"] if _PUBLIC.netloc else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _PUBLIC.scheme == "https"
SESSION_COOKIE_NAME, CSRF_COOKIE_NAME = "tallyport_session", "tallyport_csrf"
CSRF_COOKIE_HTTPONLY = True

INSTALLED_APPS = [
    *INSTALLED_APPS,
    "tallyport.app.web",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tallyport.app.web.probes.answer_probes",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "tallyport.app.web.middleware.protect",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "tallyport.app.web.urls"
_FEATURES = sorted((Path(__file__).parents[1] / "features").glob("*/"))
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [feature / "templates" for feature in _FEATURES],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tallyport.app.web.templatetags.parts",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "tallyport.app.web.frame.frame",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [feature / "static" for feature in _FEATURES if (feature / "static").is_dir()]
STORAGES = {
    **STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
WHITENOISE_USE_FINDERS = True

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "board"
# By name alone: behind a proxy everyone has one address.
AXES_LOCKOUT_PARAMETERS = ["username"]
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "account/locked.html"
AXES_USERNAME_CALLABLE = "tallyport.app.web.account.forms.attempted_username"

DATA_UPLOAD_MAX_NUMBER_FILES = MAX_ARCHIVE_MEMBERS
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
USE_I18N = True
USE_THOUSAND_SEPARATOR = False
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("pt-br", "Português (Brasil)")]
