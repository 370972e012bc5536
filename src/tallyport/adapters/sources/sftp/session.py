"""Signing in to an SFTP server, once it has proved that it is the one that was confirmed.

Paramiko's `SSHClient` is not used: it knows the machine's agent, key files and terminal.
"""

from __future__ import annotations

import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from paramiko import AuthenticationException, PKey, SFTPClient, SFTPError, SSHException, Transport
from paramiko.ssh_exception import IncompatiblePeer

from tallyport.adapters.connections import RemoteError
from tallyport.adapters.sources import server_failures
from tallyport.adapters.sources.server_failures import connection_error, silence, unreachable
from tallyport.adapters.sources.sftp.keys import load_key
from tallyport.adapters.sources.sftp.settings import SftpSettings

FAILURES = (SSHException, SFTPError, OSError, EOFError, UnicodeError)

silence("paramiko")


@contextmanager
def signed_in(settings: SftpSettings) -> Iterator[SFTPClient]:
    text, passphrase = settings.private_key, settings.passphrase.get_secret_value()
    key = load_key(text.get_secret_value(), passphrase=passphrase) if text else None
    with closing(_confirmed_server(settings)) as transport:
        with _in_time(transport, host=settings.host):
            _sign_in(transport, settings, key)
            sftp = _start_sftp(transport, host=settings.host)
        yield sftp


def _confirmed_server(settings: SftpSettings) -> Transport:
    """A server has a key of each type and shows one at a time. Any of them may be pinned."""
    host, shown, passed_over = settings.host, list[str](), list[str]()
    while transport := _greet(settings, passed_over):
        shown.append(transport.get_remote_server_key().fingerprint)
        if shown[-1] == settings.fingerprint:
            return transport
        passed_over.append(transport.host_key_type)
        transport.close()
        if not settings.fingerprint:
            raise RemoteError(
                f"The server {host} has the fingerprint {shown[0]} and is not confirmed yet. "
                "Check that with its owner, and enter it as the server fingerprint."
            )
    if not shown:
        raise RemoteError(
            f"The server {host} offers only outdated encryption. Ask its owner to update it."
        )
    raise RemoteError(
        f"The server {host} now has the fingerprint {shown[0]} instead of the confirmed one, so "
        "no credential was sent. Another server may be posing as it. "
        "Enter the new fingerprint only if its owner confirms the change."
    )


def _greet(settings: SftpSettings, passed_over: list[str]) -> Transport | None:
    """None if the two sides have no other kind of key or cipher in common."""
    host, port = settings.host, settings.port
    try:
        line = socket.create_connection((host, port), server_failures.CONNECT_SECONDS)
    except OSError as error:
        raise unreachable(error, host=host, port=port) from None
    line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    transport = Transport(line, disabled_algorithms={"keys": list(passed_over)})
    try:
        transport.start_client(timeout=server_failures.ANSWER_SECONDS)
        transport.get_remote_server_key()
    except FAILURES as error:
        transport.close()
        line.close()
        if passed_over or isinstance(error, IncompatiblePeer):
            return None
        raise RemoteError(
            f"The server {host} does not offer SFTP on port {port}. "
            "Check the address and the port, or try again later."
        ) from None
    return transport


@contextmanager
def _in_time(transport: Transport, *, host: str) -> Iterator[None]:
    """Some of Paramiko's steps wait for ever, unless the connection is closed under them."""
    alarm = threading.Timer(server_failures.ANSWER_SECONDS, transport.close)
    alarm.daemon = True
    alarm.start()
    try:
        yield
    except FAILURES as error:
        raise connection_error(error, host=host) from None
    finally:
        alarm.cancel()


def _sign_in(transport: Transport, settings: SftpSettings, key: PKey | None) -> None:
    """A server may want either credential, or both."""
    if key:
        with suppress(AuthenticationException):
            transport.auth_publickey(settings.username, key)
    if settings.password and not transport.is_authenticated():
        with suppress(AuthenticationException):
            transport.auth_password(settings.username, settings.password.get_secret_value())
    if not transport.is_authenticated():
        raise RemoteError(
            f"The server {settings.host} refused the user name, password or key. "
            "Check the credentials."
        )


def _start_sftp(transport: Transport, *, host: str) -> SFTPClient:
    channel = transport.open_session()
    channel.settimeout(server_failures.ANSWER_SECONDS)
    try:
        channel.invoke_subsystem("sftp")
        return SFTPClient(channel)
    except (SSHException, SFTPError):
        raise RemoteError(
            f"The server {host} did not start SFTP for this account. Ask its owner to allow it."
        ) from None
