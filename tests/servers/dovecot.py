"""Dovecot, with TLS and STARTTLS. Any user name has a mailbox, under one password."""

import grp
import ipaddress
import ssl
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from imapclient import IMAPClient

from tests.servers.process import (
    HOST,
    find_program,
    free_port,
    ordinary_user,
    running,
    server_folder,
)

PASSWORD = 'correct-"hörse"-7'
_CONFIG = """
protocols = imap
listen = {host}
base_dir = {folder}/run
state_dir = {folder}/state
log_path = /dev/stderr
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:~/mail
mail_fsync = never
auth_failure_delay = 0
ssl = required
ssl_cert = <{folder}/certificate.pem
ssl_key = <{folder}/key.pem
passdb {{
  driver = static
  args = password={{PLAIN.hex}}{password} nodelay=y
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/homes/%u
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap {{
  service_count = 0
}}
service imap-login {{
  chroot =
  service_count = 0
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


@dataclass(frozen=True)
class Dovecot:
    port: int
    starttls_port: int
    certificate: str
    log: Path

    def sign_in(self, username):
        trust = ssl.create_default_context(cadata=self.certificate)
        imap = IMAPClient(HOST, self.port, ssl_context=trust, timeout=30)
        imap.plain_login(username, PASSWORD)
        return imap


@contextmanager
def dovecot():
    program, user = find_program("dovecot", package="dovecot-imapd"), ordinary_user()
    with server_folder() as folder:
        port, starttls_port = free_port(), free_port()
        certificate = _write_certificate(folder)
        config = _CONFIG.format(
            host=HOST,
            folder=folder,
            user=user.pw_name,
            group=grp.getgrgid(user.pw_gid).gr_name,
            password=PASSWORD.encode().hex(),
            port=port,
            starttls_port=starttls_port,
        )
        (folder / "dovecot.conf").write_text(config)
        command = [program, "-F", "-c", folder / "dovecot.conf"]
        with running(command, folder=folder, port=port, drop_root=True):
            yield Dovecot(port, starttls_port, certificate, folder / "dovecot.log")


def _write_certificate(folder):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Test mail server")
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address(HOST))])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))
        .not_valid_after(now + timedelta(days=1))
        .add_extension(addresses, critical=False)
        .sign(key, hashes.SHA256())
        .public_bytes(serialization.Encoding.PEM)
    )
    (folder / "certificate.pem").write_bytes(certificate)
    (folder / "key.pem").write_bytes(
        key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        )
    )
    return certificate.decode()
