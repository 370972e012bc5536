"""An installation with two partners, and drivers for copies of it in processes of their own."""

import csv
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from uuid import uuid4

from tests.line.drivers import ROOT, Separate
from tests.line.files import write_pdf
from tests.line.tapes import HEADER, instalments
from tests.servers import rclone
from tests.servers.process import HOST

MARKER = "zebraquartz"
"""It is in all that the partner LEAVER sends, and is part of its name."""
LEAVER, STAYER = f"the{MARKER}company", "stayer"
TODAY = "2041-03-02T09:00:00+00:00"


def flyer(path, title, price="1,299", dates="October 10-14"):
    offer = [f"From USD {price} per person"] if price else []
    return write_pdf(path, title, "5 Days 4 Nights", *offer, "Travel dates 2041", dates)


def tape(path, project="Alfa", **options):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([HEADER, *instalments(project, **options)])
    return path


def zipped(path, *files):
    with zipfile.ZipFile(path, "w") as archive:
        for file in files:
            archive.write(file, file.name)
    return path


class Installation(Separate):
    def __init__(self, home, **env):
        super().__init__(home, ROOT)
        own = ("AWS_", "TALLYPORT_STORAGE", "TALLYPORT_CREDENTIALS")
        self.env = {name: value for name, value in self.env.items() if not name.startswith(own)}
        self.env |= env
        self.now = TODAY

    def copy(self, home, **env):
        shutil.copytree(self.home, home)
        return Installation(home, **env)

    def ok(self, *arguments):
        result = self.call(*arguments)
        assert result.status == 0, result.err + result.out
        return result

    def begin(self, function, *arguments):
        """Start a function of `tests.upkeep.inside` in the application."""
        order = json.dumps([self.now, function, arguments], default=str)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "tests.upkeep.inside", order]
        self.started.append(subprocess.Popen(command, env=self.env, cwd=ROOT, **pipes))
        return self.started[-1]

    def inside(self, function, *arguments):
        process = self.begin(function, *arguments)
        out, err = process.communicate(timeout=900)
        assert process.returncode == 0, err.decode()
        return json.loads(out.splitlines()[-1])

    def blobs(self):
        return names_under(self.home / "blobs")

    def holding(self, text):
        """The files in the whole data folder that have it, in their content or their name."""
        files = (path for path in self.home.rglob("*") if path.is_file())
        sought = text.lower().encode()
        return [
            path.relative_to(self.home).as_posix()
            for path in files
            if sought in (path.name.encode() + path.read_bytes()).lower()
        ]

    def stop(self):
        for process in self.started:
            process.kill()
            process.communicate()


def names_under(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def lasting(names):
    return {name for name in names if not name.startswith("derived/")}


def new_bucket(server):
    """Its folder on the server, and the environment in which boto can look nowhere else."""
    name = f"test-{uuid4().hex[:12]}"
    (server.files / name).mkdir()
    return server.files / name / "tally" / "port", {
        "TALLYPORT_STORAGE_URL": f"s3://{name}/tally/port",
        "AWS_ENDPOINT_URL": f"http://{HOST}:{server.port}",
        "AWS_ACCESS_KEY_ID": rclone.USER,
        "AWS_SECRET_ACCESS_KEY": rclone.SECRET,
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
        "AWS_CONFIG_FILE": os.devnull,
        "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        "NO_PROXY": HOST,
        "no_proxy": HOST,
    }


@contextmanager
def bucket_away(folder):
    bucket = folder.parents[1]
    aside = bucket.rename(bucket.parent.with_name(bucket.name))
    try:
        yield
    finally:
        aside.rename(bucket)
