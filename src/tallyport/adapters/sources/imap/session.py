"""Signing in to an IMAP server, over TLS only."""

from __future__ import annotations

import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from imapclient import IMAPClient, SocketTimeout
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources import server_failures
from tallyport.adapters.sources.imap.settings import ImapSettings
from tallyport.adapters.sources.server_failures import connection_error, silence, unreachable

silence("imapclient")


@contextmanager
def signed_in(settings: ImapSettings) -> Iterator[IMAPClient]:
    trust = ssl.create_default_context(cadata=settings.ca_certificate or None)
    with imap_errors(settings.host):
        imap = _dial(settings, trust)
    try:
        with imap_errors(settings.host):
            if settings.security == "starttls":
                _start_tls(imap, trust, host=settings.host)
            _sign_in(imap, settings)
        yield imap
        with suppress(IMAPClientError, OSError):
            imap.logout()
    finally:
        with suppress(OSError):
            imap.shutdown()


@contextmanager
def imap_errors(host: str) -> Iterator[None]:
    try:
        yield
    except ssl.SSLCertVerificationError:
        raise RemoteError(
            f"The certificate of {host} is not trusted, so no password was sent. "
            "Check the server's name, or give its certificate authority if that is a private one."
        ) from None
    except (IMAPClientError, OSError, ValueError) as error:
        raise connection_error(error, host=host) from None


def _dial(settings: ImapSettings, trust: ssl.SSLContext) -> IMAPClient:
    is_tls = settings.security == "tls"
    host, port = settings.host, settings.port or (993 if is_tls else 143)
    timeout = SocketTimeout(server_failures.CONNECT_SECONDS, server_failures.ANSWER_SECONDS)
    try:
        imap = IMAPClient(host, port, ssl=is_tls, ssl_context=trust, timeout=timeout)
    except ssl.SSLCertVerificationError:
        raise
    except (ssl.SSLError, IMAPClientError):
        raise RemoteError(
            f"The server {host} does not offer mail that way on port {port}. "
            "Check the port and the encryption."
        ) from None
    except OSError as error:
        raise unreachable(error, host=host, port=port) from None
    imap.normalise_times = False
    return imap


def _start_tls(imap: IMAPClient, trust: ssl.SSLContext, *, host: str) -> None:
    if not imap.has_capability("STARTTLS"):
        raise RemoteError(
            f"The server {host} does not offer STARTTLS, so no password was sent. "
            "Check the port and the encryption."
        )
    imap.starttls(trust)


def _sign_in(imap: IMAPClient, settings: ImapSettings) -> None:
    username, password = settings.username, settings.password.get_secret_value()
    try:
        # The older LOGIN command carries only ASCII, and imaplib does not quote the name.
        if imap.has_capability("AUTH=PLAIN"):
            imap.plain_login(username, password)
        elif (username + password).isascii() and password.isprintable():
            escaped = username.replace("\\", "\\\\").replace('"', '\\"')
            imap.login(f'"{escaped}"', password)
        else:
            raise RemoteError(
                f"The server {settings.host} takes only ASCII in a user name and password. "
                "Choose another password."
            )
    except LoginError as error:
        if isinstance(error.__context__, IMAPClientAbortError):
            raise
        raise RemoteError(
            f"The server {settings.host} refused the user name or password. "
            "Check them, and whether the account needs an app password."
        ) from None
