import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.servers.smtp import SENDER, smtp_server

LOGIN = ("desk", "p@ss word")
IN_A_URL = "desk:p%40ss%20word"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """A file with a self-signed certificate for localhost, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    days = (now - timedelta(1), now + timedelta(1))
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, *days)
    hosts = x509.SubjectAlternativeName([x509.DNSName("localhost")])
    signed = unsigned.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path_factory.mktemp("tls") / "localhost.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


@pytest.fixture
def tls(certificate):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate)
    return context


@pytest.fixture
def load(site, monkeypatch):
    from tallyport.app.mail import load_mailer

    def with_url(url, sender=SENDER):
        monkeypatch.setenv("TALLYPORT_SMTP_URL", url)
        monkeypatch.setenv("TALLYPORT_MAIL_FROM", sender)
        return load_mailer()

    return with_url


def send(mailer, text="…"):
    """What went wrong, if anything."""
    from django.core.mail import EmailMessage

    from tallyport.app.mail import MailError

    try:
        mailer.send(EmailMessage("Olá", text, SENDER, ["ana@example.org"]), handing_over=None)
    except MailError as error:
        return str(error)
    return None


def test_a_line_that_is_a_full_stop_does_not_end_the_text(load):
    with smtp_server() as server:
        assert send(load(f"smtp://localhost:{server.port}"), "One\n.\n..two\n.") is None
    assert [mail.message.get_content().split() for mail in server.mails] == [
        ["One", ".", "..two", "."]
    ]


@pytest.mark.parametrize(
    ("kind", "url"), [("starttls", "smtp://localhost:{}?tls=on"), ("tls", "smtps://localhost:{}")]
)
def test_the_certificate_is_verified(load, tls, certificate, monkeypatch, kind, url):
    with smtp_server(**{kind: tls}) as server:
        assert "cannot be trusted" in send(load(url.format(server.port)))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert send(load(url.format(server.port))) is None
    assert [mail.subject for mail in server.mails] == ["Olá"]


def test_it_logs_in_and_never_repeats_the_password(load, tls, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with smtp_server(starttls=tls, login=LOGIN) as server:
        wrong = load(f"smtp://desk:hunter2@localhost:{server.port}?tls=on")
        assert "refused the user name" in send(wrong) and "hunter2" not in repr(wrong)
        assert send(load(f"smtp://{IN_A_URL}@localhost:{server.port}?tls=on")) is None
    assert len(server.mails) == 1


def test_a_server_without_encryption_gets_nothing_when_it_is_asked_for(load):
    with smtp_server() as server:
        assert "encryption" in send(load(f"smtp://localhost:{server.port}?tls=on"))
    assert server.mails == []
    assert load("smtp://mail.example.org").starttls


@pytest.mark.parametrize(
    ("url", "sender", "cause"),
    [
        ("mail.example.org", SENDER, "must look like"),
        ("smtp://desk:hunter2/x@mail.example.org", SENDER, "must look like"),
        ("smtp://desk:hunter2@mail.example.org:port", SENDER, "must look like"),
        ("smtp://desk:hunter2@mail.example.org?tls=off", SENDER, "never sent without"),
        ("smtp://desk:hunter2%C3%A9@mail.example.org", SENDER, "ASCII"),
        ("smtp://mail.example.org", "", "TALLYPORT_MAIL_FROM"),
        ("smtp://mail.example.org", "Desk", "TALLYPORT_MAIL_FROM"),
        ("smtp://mail.example.org", "a@example.org\nBcc: b@example.org", "TALLYPORT_MAIL_FROM"),
    ],
)
def test_a_wrong_setting_is_explained(load, url, sender, cause):
    from tallyport.app.mail import MailError

    with pytest.raises(MailError, match=cause) as caught:
        load(url, sender)
    assert "hunter2" not in str(caught.value)
