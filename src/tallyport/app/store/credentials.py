"""Credentials that must be used again, kept so that a copy of the database gives none away."""

from __future__ import annotations

import json

from cryptography.fernet import Fernet, InvalidToken
from filelock import FileLock

from tallyport.adapters.connections import Kinds, RemoteError, Settings
from tallyport.app.home import private_file
from tallyport.app.store.models import Connection, Office


def seal(secrets: dict[str, str]) -> str:
    return _cipher().encrypt(json.dumps(secrets).encode()).decode() if secrets else ""


def unseal(sealed: str) -> dict[str, str]:
    try:
        return dict(json.loads(_cipher().decrypt(sealed))) if sealed else {}
    except InvalidToken:
        raise RemoteError(
            "The credentials were stored under another data folder's key. Enter them again."
        ) from None


def settings_of(connection: Connection, kinds: Kinds) -> Settings:
    values = connection.settings | unseal(connection.credentials)
    return kinds.settings(connection.kind).model_validate(values)


def allowed_hosts() -> frozenset[str]:
    """The hosts that an admin lets requests reach although their addresses are private."""
    office = Office.objects.first()
    return frozenset(office.allowed_hosts if office else ())


def _cipher() -> Fernet:
    with FileLock(private_file("credentials.lock")):
        path = private_file("credentials.key")
        if not path.read_bytes():
            path.write_bytes(Fernet.generate_key())
        return Fernet(path.read_bytes())
