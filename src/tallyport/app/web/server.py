"""The web server."""

from __future__ import annotations

from typing import Any

from django.core.wsgi import get_wsgi_application
from waitress.server import create_server as create_waitress

from tallyport.adapters.readers.limits import MAX_UNPACKED_BYTES
from tallyport.core.errors import UsageError

_THREADS = 8


def create_server(*, host: str, port: int) -> Any:
    try:
        return create_waitress(
            get_wsgi_application(),
            host=host,
            port=port,
            threads=_THREADS,
            ident="tallyport",
            max_request_body_size=MAX_UNPACKED_BYTES,
        )
    except (OSError, ValueError, OverflowError) as error:
        raise UsageError(f"{host}:{port} cannot be listened on: {error}. Try --port.") from error
