"""rclone, as an S3 server that checks signatures and as an SFTP server that takes a password."""

import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.servers.process import HOST, find_program, free_port, running, server_folder

USER = "TESTKEY4TALLYPORT"
SECRET = "test/secret+only-for-loopback"


@dataclass(frozen=True)
class Rclone:
    port: int
    files: Path
    """What it serves. For S3, each folder in it is a bucket."""


def s3_server(*, stale="200ms"):
    """With "0s" it sees its folder change at once, but keeps a core busy forgetting listings."""
    return _serve("s3", "--auth-key", f"{USER},{SECRET}", stale=stale)


def sftp_server(*, host_key):
    return _serve("sftp", "--user", USER, "--pass", SECRET, "--key", host_key, "--authorized-keys=")


@contextmanager
def _serve(protocol, *options, stale="0s"):
    program = find_program("rclone")
    offered = subprocess.run([program, "serve", "--help"], capture_output=True, text=True).stdout
    if f"\n  {protocol} " not in offered:
        pytest.skip("rclone is older than 1.65. Run .ci/install-servers.")
    with server_folder() as folder:
        server = Rclone(free_port(), folder / "files")
        server.files.mkdir()
        command = [program, "serve", protocol, server.files, "--addr", f"{HOST}:{server.port}"]
        command += ["--config=", "--cache-dir", folder, "--dir-cache-time", stale, *options]
        with running(command, folder=folder, port=server.port):
            yield server
