"""PostgreSQL, which a test can stop, start again and make databases in.

with postgres() as server:
    url = server.create_database()
    server.restart()
"""

import shutil
import signal
import subprocess
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import psycopg

from tests.servers.process import HOST, account_for, find_program, free_port, running, server_folder

# What a killed server has written is still in the system's cache, so these lose nothing.
_SETTINGS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "fsync": "off",
    "full_page_writes": "off",
    "shared_buffers": "64MB",
    "dynamic_shared_memory_type": "mmap",
    "max_connections": 200,
}


class Databases:
    """Those of a server that is running."""

    def __init__(self, port):
        self.port = port

    def url(self, name="postgres"):
        return f"postgresql://tallyport@{HOST}:{self.port}/{name}"

    def create_database(self, *, template=None):
        """Give its URL. `template` is the URL of one to copy, which nobody may be using."""
        name = f"test_{uuid.uuid4().hex[:12]}"
        source = urlsplit(template).path[1:] if template else "template1"
        self.query(f"CREATE DATABASE {name} TEMPLATE {source}")
        return self.url(name)

    def drop_database(self, url):
        self.query(f"DROP DATABASE {urlsplit(url).path[1:]} WITH (FORCE)")

    def query(self, sql, *values, url=None):
        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql, values or None)
            return cursor.fetchall() if cursor.description else []


class Postgres(Databases):
    def __init__(self, folder, settings):
        super().__init__(free_port())
        self.log = folder / "postgres.log"
        self._folder = folder
        self._settings = settings
        self._running = ExitStack()
        self._process = None

    def start(self):
        command = [_program("postgres"), "-D", self._folder / "data", "-p", self.port]
        command += [f"--{name}={value}" for name, value in self._settings.items()]
        self._process = self._running.enter_context(
            running(
                command, folder=self._folder, port=self.port, is_ready=self._answers, drop_root=True
            )
        )

    def stop(self, *, crash=False):
        """With `crash` nothing is tidied up, and the next start has to recover."""
        if self._process:
            children = psutil.Process(self._process.pid).children()
            self._process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self._process.wait(60)
            psutil.wait_procs(children, 60)
            self._process = None
        self._running.close()

    def restart(self, *, crash=False):
        self.stop(crash=crash)
        self.start()

    def _answers(self):
        try:
            return self.query("SELECT 1")
        except psycopg.OperationalError:
            return False


@contextmanager
def postgres(**settings):
    """`settings` are the server's own, such as max_connections."""
    initdb = _program("initdb")
    with server_folder() as folder:
        options = ["--username=tallyport", "--auth=trust", "--encoding=UTF8", "--no-sync"]
        # As on most real servers, text is not sorted by its bytes.
        options += ["--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        command = [initdb, *options, folder / "data"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True, **account_for(folder))
        server = Postgres(folder, _SETTINGS | settings)
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)


def _program(name):
    """Debian keeps the server's programs off the path."""
    folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = (shutil.which(name, path=folder) for folder in folders)
    return next(filter(None, found), None) or find_program(name, package="postgresql")
