"""Caddy with the shipped Caddyfile, on loopback and under a certificate authority of its own."""

import ssl
from contextlib import contextmanager
from types import SimpleNamespace

from tests.line.drivers import ROOT
from tests.servers.process import HOST, find_program, running, server_folder

_ONLY_HERE = f"admin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind {HOST}\n"


@contextmanager
def caddy(*, port, upstream):
    """It answers at https://localhost:PORT. Gives `trust` for a client, and its `log`."""
    program = find_program("caddy")
    with server_folder() as folder:
        shipped = (ROOT / "deploy/Caddyfile").read_text().replace("15s", "0s")
        (folder / "Caddyfile").write_text(shipped.replace("{\n", "{\n" + _ONLY_HERE, 1))
        env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        env |= {"TALLYPORT_DOMAIN": f"localhost:{port}", "TALLYPORT_UPSTREAM": f"{HOST}:{upstream}"}
        log = folder / "caddy.log"

        def has_certificate():
            return "certificate obtained" in log.read_text()

        with running([program, "run"], folder=folder, port=port, env=env, is_ready=has_certificate):
            authority = folder / "caddy/pki/authorities/local/root.crt"
            yield SimpleNamespace(trust=ssl.create_default_context(cafile=authority), log=log)
