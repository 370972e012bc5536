"""Real workers on PostgreSQL and S3, each on a machine of its own: with a folder of its own."""

import re
import uuid
from contextlib import suppress

import psutil

from tests.line.drivers import Separate, wait_until
from tests.servers.process import HOST
from tests.servers.rclone import SECRET, USER

KEY = "q2Vn0t+0nly/f0r/tests/0n/l00pback/AAAAAAAAA="


class Machine(Separate):
    def __init__(self, home, site, env):
        super().__init__(home, site)
        self.gate = home.with_suffix(".gate")
        self.gate.mkdir()
        self.env |= env

    def close_gate(self):
        """Processes started after this stop at the notice for an item that is `Slow`."""
        self.env["NOTICES_GATE"] = str(self.gate)
        return self

    def serve(self, *options):
        """The process, its address and the link that signs in."""
        server = self.start("serve", "--port", "0", *options)
        return server, *(
            re.search(r"http://\S+", server.stdout.readline().decode())[0] for _ in "12"
        )

    @property
    def log(self):
        path = self.home / "logs" / "tallyport.jsonl"
        return path.read_text() if path.exists() else ""


class Fleet:
    def __init__(self, folder, site, *, server, url, s3):
        self.server, self.url = server, url
        self._folder, self._site, self._machines = folder, site, []
        bucket = s3.files / uuid.uuid4().hex
        bucket.mkdir()
        self._env = {
            "DATABASE_URL": url,
            "TALLYPORT_STORAGE_URL": f"s3://{bucket.name}/office",
            "TALLYPORT_CREDENTIALS_KEY": KEY,
            "AWS_ENDPOINT_URL": f"http://{HOST}:{s3.port}",
            "AWS_ACCESS_KEY_ID": USER,
            "AWS_SECRET_ACCESS_KEY": SECRET,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }

    def machine(self, **env):
        home = self._folder / f"machine-{len(self._machines)}"
        self._machines.append(Machine(home, self._site, self._env | env))
        return self._machines[-1]

    def workers(self, *machines):
        """Return once all have joined."""
        started = [machine.start("worker") for machine in machines]
        wait_until(lambda: {one.pid for one in started} <= self.pids)
        return started

    @property
    def pids(self):
        return set(self.column("SELECT pid FROM store_workerbeat"))

    def column(self, sql):
        return [row[0] for row in self.server.query(sql, url=self.url)]

    def shut_down(self):
        for process in (one for machine in self._machines for one in machine.started):
            with suppress(psutil.Error):
                for child in (
                    psutil.Process(process.pid).children() if process.poll() is None else ()
                ):
                    child.kill()
            process.kill()
            process.communicate()
