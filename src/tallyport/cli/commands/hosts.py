"""`hosts`: those that may be contacted although their addresses are private."""

from __future__ import annotations

from argparse import Namespace

from tallyport.app.actions.hosts import allow_hosts, remove_hosts
from tallyport.app.store.credentials import allowed_hosts
from tallyport.cli.person import person_at_work
from tallyport.cli.terminal import print_json, say


def list_hosts(arguments: Namespace) -> int:
    hosts = sorted(allowed_hosts())
    if arguments.json:
        print_json({"hosts": hosts})
    else:
        say("\n".join(hosts) or "No private host is allowed.")
    return 0


def allow(arguments: Namespace) -> int:
    allow_hosts(arguments.hosts, work=person_at_work())
    return list_hosts(arguments)


def remove(arguments: Namespace) -> int:
    remove_hosts(arguments.hosts, work=person_at_work())
    return list_hosts(arguments)
