"""`serve` and `sign-in-link`: the web application with its worker, and the way into it."""

from __future__ import annotations

import os
import threading
from argparse import Namespace
from ipaddress import ip_address

from tallyport.adapters.allocator import give_memory_back
from tallyport.app.actions.sign_in import first_admin, sign_in_link
from tallyport.app.address import site_address
from tallyport.app.store.models import User
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import say
from tallyport.core.errors import UsageError


def serve(arguments: Namespace) -> int:
    from tallyport.app.queue.rounds import service
    from tallyport.app.web.server import create_server
    from tallyport.cli.staying import stay

    if not _is_loopback(arguments.host) and not os.environ.get("TALLYPORT_URL"):
        raise UsageError(
            "Set TALLYPORT_URL to the address that people will open, such as https://t.example."
        )
    give_memory_back()
    server = create_server(host=arguments.host, port=arguments.port)
    address = _address(arguments.host, getattr(server, "effective_port", arguments.port))

    def open_the_doors() -> None:
        threading.Thread(target=server.run, daemon=True).start()
        say(f"Tallyport is at {address}/", "bold")
        if admin := first_admin():
            way_in = sign_in_link(admin, work=person_at_work())
            say(f"Sign in as {admin.username}: {address}{way_in}")

    stay(
        service(works=not arguments.no_worker),
        started=open_the_doors,
        stopping=server.task_dispatcher.shutdown,
    )


def link(arguments: Namespace) -> int:
    user = User.objects.filter(username=arguments.user.lower(), disabled_at=None).first()
    if user is None:
        raise UsageError(f'There is no active user "{arguments.user}".')
    say(_address("127.0.0.1", arguments.port) + sign_in_link(user, work=person_at_work()))
    return 0


def _address(host: str, port: int) -> str:
    own = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return site_address(own)


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
