"""OpenSSH's server, for SFTP with keys. It runs as an ordinary user, who is its one account."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.servers.process import (
    HOST,
    find_program,
    free_port,
    ordinary_user,
    running,
    server_folder,
)

_CONFIG = """
ListenAddress {host}:{port}
HostKey {folder}/host_ed25519
HostKey {folder}/host_ecdsa
AuthorizedKeysFile {folder}/authorized_keys
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
DisableForwarding yes
Subsystem sftp internal-sftp
ForceCommand internal-sftp -d {folder}/files
"""


@dataclass(frozen=True)
class Sshd:
    port: int
    username: str
    folder: Path

    @property
    def files(self):
        return self.folder / "files"

    def fingerprint(self, kind="ed25519"):
        """The line that ssh-keygen prints."""
        return _keygen("-l", "-f", self.folder / f"host_{kind}.pub")

    def new_key(self, name, *options):
        """The text of a private key that the server accepts."""
        path = self.folder / name
        _keygen("-f", path, "-N", "", *options)
        with (self.folder / "authorized_keys").open("a") as accepted:
            accepted.write(path.with_suffix(".pub").read_text())
        return path.read_text()


@contextmanager
def sshd():
    program = find_program("sshd", package="openssh-server")
    with server_folder() as folder:
        server = Sshd(free_port(), ordinary_user().pw_name, folder)
        server.files.mkdir()
        (folder / "authorized_keys").touch()
        for kind in ("ed25519", "ecdsa"):
            _keygen("-t", kind, "-N", "", "-f", folder / f"host_{kind}")
        (folder / "config").write_text(_CONFIG.format(host=HOST, port=server.port, folder=folder))
        command = [program, "-D", "-e", "-f", folder / "config"]
        with running(command, folder=folder, port=server.port, drop_root=True):
            yield server


def _keygen(*arguments):
    command = [find_program("ssh-keygen", package="openssh-client"), *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout
