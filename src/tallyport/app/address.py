"""Where people open this installation, for links that leave it."""

from __future__ import annotations

import os
import re

from tallyport.core.errors import UsageError

_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?/*")
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def site_address(own: str = "http://127.0.0.1:8000") -> str:
    """Written as a browser writes a form's origin, with which it is compared."""
    if not (given := os.environ.get("TALLYPORT_URL", "").strip().lower()):
        return own
    if not (parts := _ORIGIN.fullmatch(given)):
        raise UsageError(
            "TALLYPORT_URL must look like https://t.example or http://t.example:8000: in ASCII, "
            "and with no path. Tallyport needs a host name or port of its own."
        )
    scheme, host, port = parts.groups("")
    return f"{scheme}://{host}{'' if port == _USUAL_PORTS[scheme] else port}"
