"""What went wrong with a connection to a mail or file server."""

from __future__ import annotations

import logging
import socket

from tallyport.adapters.connections import RemoteError

CONNECT_SECONDS = 10
ANSWER_SECONDS = 60


def connection_error(error: Exception, *, host: str) -> RemoteError:
    """It quotes nothing of the error: a server may repeat what it was sent."""
    if isinstance(error, socket.gaierror):
        return RemoteError(f"The host {host} was not found. Check the address.")
    if isinstance(error, TimeoutError):
        return RemoteError(f"The server {host} did not answer in time. Try again later.")
    return RemoteError(f"The answer from {host} was cut short or damaged. Try again later.")


def unreachable(error: OSError, *, host: str, port: int) -> RemoteError:
    if isinstance(error, socket.gaierror):
        return connection_error(error, host=host)
    return RemoteError(
        f"The server {host} does not answer on port {port}. "
        "Check the address and the port, or try again later."
    )


def silence(*libraries: str) -> None:
    """They log what they send, credentials included, and every failure is reported anyway."""
    for library in libraries:
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
