"""Credentials that must be used again, kept so that a copy of the database gives none away."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from filelock import FileLock

from tallyport.adapters.connections import Kinds, RemoteError, Settings
from tallyport.app.home import credentials_key, home_path, private_file
from tallyport.app.store.models import Connection, Destination, Office, Source
from tallyport.core.errors import UsageError

_MAKE_ONE = "Set TALLYPORT_CREDENTIALS_KEY, the same everywhere, from: openssl rand -base64 32"


def seal(secrets: dict[str, str]) -> str:
    if not secrets:
        return ""
    return _cipher(credentials_key() or _new_key()).encrypt(json.dumps(secrets).encode()).decode()


def unseal(sealed: str) -> dict[str, str]:
    if not sealed:
        return {}
    with suppress(InvalidToken):
        if key := credentials_key():
            return dict(json.loads(_cipher(key).decrypt(sealed)))
    raise RemoteError(
        "The credentials were stored under another data folder's key. Enter them again."
    )


def adopt_key(file: Path) -> None:
    """For rows that came from elsewhere with their key. A key of our own takes them over."""
    if not (own := credentials_key()):
        file.replace(home_path() / "credentials.key")
        return
    both = MultiFernet([_cipher(own), _cipher(file.read_bytes())])
    for connection in (*Source.objects.all(), *Destination.objects.all()):
        # One that is empty, or could not be read before, stays as it is.
        with suppress(InvalidToken):
            connection.credentials = both.rotate(connection.credentials).decode()
            connection.save(update_fields=["credentials"])


def settings_of(connection: Connection, kinds: Kinds) -> Settings:
    values = connection.settings | unseal(connection.credentials)
    return kinds.settings(connection.kind).model_validate(values)


def allowed_hosts() -> frozenset[str]:
    """The hosts that an admin lets requests reach although their addresses are private."""
    office = Office.objects.first()
    return frozenset(office.allowed_hosts if office else ())


def _cipher(key: bytes) -> Fernet:
    try:
        return Fernet(key)
    except ValueError:
        raise UsageError(
            f"The key for credentials is not 32 bytes in base64. {_MAKE_ONE}"
        ) from None


def _new_key() -> bytes:
    if os.environ.get("DATABASE_URL") and os.environ.get("TALLYPORT_STORAGE_URL"):
        raise UsageError(f"A key made in this data folder would reach no other. {_MAKE_ONE}")
    with FileLock(private_file("credentials.lock")):
        if not credentials_key():
            private_file("credentials.key").write_bytes(Fernet.generate_key())
        return credentials_key()
