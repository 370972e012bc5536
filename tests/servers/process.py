"""Runs a real server for tests: on a free loopback port, in a folder of its own.

program = find_program("some-server", package="its-debian-package")
with server_folder() as folder:
    port = free_port()
    with running([program, "--port", port], folder=folder, port=port):
        ...
"""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

HOST = "127.0.0.1"
IS_ROOT = os.geteuid() == 0
_TOOLS = Path(__file__).parents[2] / ".tools"
_given_ports = set()


def find_program(name, *, package=None):
    """The program's full path. Skips the test if it is absent."""
    folders = [*map(str, _TOOLS.glob("*/bin")), os.environ["PATH"], "/usr/sbin", "/usr/local/sbin"]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if not found:
        pytest.skip(f"{package or name} is not installed. Run .ci/install-servers.")
    return found


def free_port():
    while True:
        with socket.socket() as probe:
            probe.bind((HOST, 0))
            port = probe.getsockname()[1]
        if port not in _given_ports:
            _given_ports.add(port)
            return port


def ordinary_user():
    """For a server that will not work as root: daemon, or whoever runs the tests."""
    # Not nobody, which sshd takes for a locked account.
    return pwd.getpwnam("daemon") if IS_ROOT else pwd.getpwuid(os.geteuid())


@contextmanager
def server_folder():
    """Unlike pytest's folders, short enough for a socket and open to a server that drops root."""
    with tempfile.TemporaryDirectory(prefix="tallyport-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        folder.chmod(0o755)
        yield folder


def is_listening(port):
    with suppress(OSError), socket.create_connection((HOST, port), timeout=1):
        return True
    return False


@contextmanager
def running(command, *, folder, port, env=None, is_ready=None, patience=60, drop_root=False):
    """Gives the process once `port` answers and `is_ready()`, and ends it with its children.

    The command must stay in the foreground. `env` is added to the environment, and the output
    goes to `<program>.log` in the folder. With `drop_root`, the folder and the process are the
    `ordinary_user`'s.
    """
    account = account_for(folder) if drop_root else {}
    command = [str(part) for part in command]
    log = folder / f"{Path(command[0]).name}.log"
    with log.open("ab") as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | (env or {}),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            **account,
        )
    try:
        deadline = time.monotonic() + patience
        while not (is_listening(port) and (is_ready is None or is_ready())):
            if process.poll() is not None or time.monotonic() > deadline:
                said = log.read_text(errors="replace")[-4000:]
                pytest.fail(f"{command[0]} did not start:\n{said}", pytrace=False)
            time.sleep(0.02)
        yield process
    finally:
        _stop(process)


def account_for(folder):
    """Gives the folder to the `ordinary_user`, and the options to run a process as that user."""
    if not IS_ROOT:
        return {}
    user = ordinary_user()
    for path in (folder, *folder.rglob("*")):
        os.lchown(path, user.pw_uid, user.pw_gid)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


def _stop(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    # Its data is thrown away, so a slow, tidy shutdown is not worth waiting for.
    with suppress(subprocess.TimeoutExpired):
        process.wait(0.3)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
