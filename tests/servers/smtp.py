"""A real SMTP server on loopback, which keeps what it is sent.

with smtp_server() as server:
    os.environ.update(server.environment)
    ...
    (mail,) = server.to("ana@example.org")
    mail.subject, mail.text, mail.html
"""

import asyncio
import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from email.message import EmailMessage

from aiosmtpd.smtp import SMTP, AuthResult

SENDER = "Tallyport <digest@example.org>"


@dataclass
class Mail:
    recipients: list[str]
    message: EmailMessage

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def text(self):
        return self.message.get_body(("plain",)).get_content().replace("\r\n", "\n")

    @property
    def html(self):
        return self.message.get_body(("html",)).get_content()


@dataclass
class SmtpServer:
    port: int = 0
    mails: list[Mail] = field(default_factory=list)
    refusals: dict[str, str] = field(default_factory=dict)
    """For an address, the answer that it gets, such as "550 No such user"."""
    hangs_up: str = ""
    """ "before" taking a mail, or "after" keeping it but before saying so."""

    @property
    def environment(self):
        url = f"smtp://127.0.0.1:{self.port}"
        return {"TALLYPORT_SMTP_URL": url, "TALLYPORT_MAIL_FROM": SENDER}

    def to(self, address):
        return [mail for mail in self.mails if address in mail.recipients]

    def reset(self):
        self.mails, self.refusals, self.hangs_up = [], {}, ""

    async def handle_RCPT(self, server, _session, envelope, address, _options):
        if self.hangs_up == "before":
            server.transport.abort()
        if address in self.refusals:
            return self.refusals[address]
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, _session, envelope):
        message = message_from_bytes(envelope.content, policy=policy.default)
        self.mails.append(Mail(list(envelope.rcpt_tos), message))
        if self.hangs_up == "after":
            server.transport.abort()
        return "250 OK"


@contextmanager
def smtp_server(*, starttls=None, tls=None, login=None):
    """`starttls` and `tls` take an SSL context; `login` is the (user, password) that it demands."""

    def check(_server, _session, _envelope, _mechanism, given):
        is_right = (given.login.decode(), given.password.decode()) == login
        return AuthResult(success=is_right, handled=False)

    def session():
        demands = {"authenticator": check, "auth_required": True} if login else {}
        return SMTP(server, hostname="localhost", tls_context=starttls, loop=loop, **demands)

    server, loop = SmtpServer(), asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    opening = loop.create_server(session, "127.0.0.1", 0, ssl=tls)
    listener = asyncio.run_coroutine_threadsafe(opening, loop).result()
    server.port = listener.sockets[0].getsockname()[1]

    async def stop():
        listener.close()
        sessions = asyncio.all_tasks() - {asyncio.current_task()}
        for task in sessions:
            task.cancel()
        await asyncio.gather(*sessions, return_exceptions=True)

    try:
        yield server
    finally:
        asyncio.run_coroutine_threadsafe(stop(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
