"""Debian's WordPress on MariaDB and PHP's own web server."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest

from tests.servers.process import HOST, IS_ROOT, find_program, free_port, running, server_folder

_SOURCE = Path("/usr/share/wordpress")
_HERE = Path(__file__).parent
_ANY_STATUS = "publish,future,draft,pending,private,trash"


class Wordpress:
    """The site as its administrator reaches it."""

    def __init__(self, folder, port, passwords):
        self.folder, self.passwords = folder, passwords
        self.host = f"{HOST}:{port}"
        self.origin = f"http://{self.host}"
        auth = ("administrator", passwords["administrator"])
        self.http = httpx2.Client(base_url=self.origin, auth=auth, trust_env=False, timeout=60)
        self.serve_links("plain")

    def serve_links(self, links):
        """`plain` has no permalinks and no /wp-json/; `pretty` bars ?rest_route=."""
        self.links = links
        (self.folder / "links").write_text(links)

    def settings(self, role="editor", **others):
        return {"url": self.origin, "username": role, "password": self.passwords[role], **others}

    def call(self, method, route, fields=None, **query):
        path, route = "/", f"/wp/v2/{route}"
        if self.links == "plain":
            query["rest_route"] = route
        else:
            path = f"/wp-json{route}"
        return self.http.request(method, path, params=query, json=fields).raise_for_status().json()

    def posts(self, route="posts"):
        return self.call("GET", route, status=_ANY_STATUS, context="edit", order="asc")

    def names(self, route):
        return {each["id"]: each["name"] for each in self.call("GET", route, per_page=100)}

    def empty(self):
        self.serve_links("plain")
        statements = (
            "DELETE FROM wp_posts; DELETE FROM wp_postmeta; DELETE FROM wp_term_relationships;"
            "DELETE FROM wp_terms WHERE term_id > 1; DELETE FROM wp_term_taxonomy WHERE term_id > 1"
        )
        socket = f"--socket={self.folder}/mariadb.sock"
        _run(find_program("mariadb"), "--no-defaults", socket, "-e", statements, "wordpress")


@contextmanager
def running_wordpress():
    php, mariadb = find_program("php"), find_program("mariadbd", package="mariadb-server")
    if not (_SOURCE / "wp-settings.php").exists():
        pytest.skip("wordpress is not installed. Run .ci/install-servers.")
    with server_folder() as folder:
        port, database_port = free_port(), free_port()
        for name in ("data", "wp-content"):
            (folder / name).mkdir()
        env = {
            "WORDPRESS": str(_SOURCE),
            "SITE_FOLDER": str(folder),
            "SITE_ADDRESS": f"http://{HOST}:{port}",
        }
        database = [
            mariadb,
            "--no-defaults",
            *["--user=root"] * IS_ROOT,
            f"--datadir={folder}/data",
            f"--socket={folder}/mariadb.sock",
            f"--bind-address={HOST}",
            f"--port={database_port}",
            # It then needs no system tables, which take seconds to make.
            "--skip-grant-tables",
            "--skip-innodb",
            "--default-storage-engine=MyISAM",
        ]
        web = [php, "-d", "display_errors=0", "-S", f"{HOST}:{port}", _HERE / "router.php"]
        with running(database, folder=folder, port=database_port):
            passwords = json.loads(_run(php, _HERE / "install.php", env=env))
            site = Wordpress(folder, port, passwords)
            with site.http, running(web, folder=folder, port=port, env=env):
                yield site


def _run(*command, env=None):
    done = subprocess.run(command, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
