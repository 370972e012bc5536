"""Handing one message to the SMTP server that the environment names."""

from __future__ import annotations

import os
import re
import smtplib
import ssl
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address

_TIMEOUT_SECONDS = 30
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


class MailError(Exception):
    """Nothing was sent, and the same would happen to any other message just now."""


class DeferredError(MailError):
    """The server asks for this message to be tried later."""


class RejectedError(MailError):
    """The server will never take this message."""


class UnsureError(MailError):
    """The server was handed the message, and did not say whether it took it."""


@dataclass(frozen=True, slots=True)
class Mailer:
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    implicit_tls: bool
    starttls: bool
    sender: str

    @property
    def domain(self) -> str:
        return _bare(self.sender).rpartition("@")[2]

    def send(self, message: EmailMessage, *, handing_over: Callable[[], object] | None) -> None:
        """`handing_over` is called at the last moment at which surely nothing has been sent."""
        backend = EmailBackend(
            self.host,
            self.port,
            self.username,
            self.password,
            use_tls=self.starttls,
            use_ssl=self.implicit_tls,
            timeout=_TIMEOUT_SECONDS,
        )
        content = message.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
        try:
            server = self._all_but_the_end(backend, _bare(message.to[0]), content)
            with ExitStack() as unfinished:
                # In the middle of a text, a server would not answer a goodbye.
                unfinished.callback(server.close)
                if handing_over:
                    handing_over()
                unfinished.pop_all()
            _hand_over(server)
        finally:
            with suppress(OSError):
                backend.close()

    def _all_but_the_end(self, backend: EmailBackend, to: str, content: bytes) -> smtplib.SMTP:
        """A server throws away a text whose closing line never comes."""
        try:
            backend.open()
            server = backend.connection
            assert server
            server.ehlo_or_helo_if_needed()
            eight_bit = ["BODY=8BITMIME"] if server.has_extn("8bitmime") else []
            code, words = server.mail(_bare(self.sender), eight_bit)
            if code != 250:
                raise smtplib.SMTPResponseException(code, words)
            _require_taken(*server.rcpt(to))
            _require_taken(*server.docmd("DATA"), usual=range(354, 355))
            server.send(re.sub(rb"(?m)^\.", b"..", content).removesuffix(b"\r\n"))
        except OSError as error:
            raise MailError(self._explained(error)) from error
        return server

    def _explained(self, error: OSError) -> str:
        match error:
            case smtplib.SMTPAuthenticationError():
                return _mistake("The mail server refused the user name or the password.")
            case ssl.SSLCertVerificationError():
                return _mistake("The mail server's certificate cannot be trusted.")
            case smtplib.SMTPResponseException():
                return _answer(error.smtp_code, error.smtp_error)
            case smtplib.SMTPNotSupportedError() | ssl.SSLError():
                return _mistake("The mail server does not offer this kind of encryption or login.")
        return _mistake("The mail server cannot be reached, or hung up.")


def is_mail_set_up() -> bool:
    return bool(os.environ.get("TALLYPORT_SMTP_URL", "").strip())


def load_mailer() -> Mailer:
    """No message repeats the URL, since it may hold a password."""
    if not is_mail_set_up():
        raise MailError("TALLYPORT_SMTP_URL is not set, so no mail can be sent.")
    try:
        url = urlsplit(os.environ["TALLYPORT_SMTP_URL"].strip())
        host, port = (url.hostname or "").encode("idna").decode(), url.port
        is_plain = url.path in ("", "/") and url.query in ("", "tls=on", "tls=off")
        if url.scheme not in ("smtp", "smtps") or not host or url.fragment or not is_plain:
            raise ValueError
    except ValueError:
        raise MailError(
            "TALLYPORT_SMTP_URL must look like smtp://user:password@host:587, "
            "with any special character in the password percent-encoded."
        ) from None
    username, password = unquote(url.username or ""), unquote(url.password or "")
    if not (username + password).isascii():
        raise MailError(_mistake("The user name and the password must be ASCII."))
    implicit_tls, is_near = url.scheme == "smtps", host in _THIS_MACHINE
    starttls = not implicit_tls and (url.query == "tls=on" if url.query else not is_near)
    if password and not (implicit_tls or starttls or is_near):
        raise MailError(_mistake("A password is never sent without encryption."))
    port = port or (465 if implicit_tls else 587)
    return Mailer(host, port, username, password, implicit_tls, starttls, _sender(username))


def _sender(username: str) -> str:
    sender = os.environ.get("TALLYPORT_MAIL_FROM", "").strip() or username
    with suppress(ValueError):
        if all(parseaddr(sanitize_address(sender, "utf-8"))[1].partition("@")):
            return sender
    raise MailError("TALLYPORT_MAIL_FROM must be the sender's email address.")


def _hand_over(server: smtplib.SMTP) -> None:
    try:
        server.send(b"\r\n.\r\n")
        _require_taken(*server.getreply())
    except OSError as error:
        raise UnsureError("The mail server hung up before it confirmed the mail.") from error


def _require_taken(code: int, words: bytes | str, *, usual: range = range(200, 300)) -> None:
    if code not in usual:
        raise (RejectedError if code >= 500 else DeferredError)(_answer(code, words))


def _answer(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    said = " ".join(f"{code} {text[:200]}".replace('"', "'").replace("\0", "").split())
    return f'The mail server answered "{said}".'


def _mistake(cause: str) -> str:
    return f"{cause} Check TALLYPORT_SMTP_URL."


def _bare(address: str) -> str:
    return parseaddr(sanitize_address(address, "utf-8"))[1]
