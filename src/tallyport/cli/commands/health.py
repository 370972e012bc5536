"""`health`: for a container's health check, and for a host that runs no web app."""

from __future__ import annotations

import socket
from argparse import Namespace

from django.utils import timezone

from tallyport.app.monitoring.checks import run_checks
from tallyport.app.store.models import WorkerBeat
from tallyport.cli.terminal import print_json, say
from tallyport.core.problems import RefusedError


def health(arguments: Namespace) -> int:
    if arguments.json:
        from tallyport.app.monitoring.health import health_details

        print_json(health_details(timezone.now()))
    if down := [name for name, is_up in run_checks().items() if not is_up]:
        message = f"The {' and the '.join(down)} cannot be reached. The log has the details."
        raise RefusedError("unhealthy", message)
    here = WorkerBeat.objects.live().filter(host=socket.gethostname())
    if arguments.worker and not here.exists():
        message = "No worker is running on this host. Start one with: tallyport worker"
        raise RefusedError("unhealthy", message)
    if not arguments.json:
        say("ok")
    return 0
