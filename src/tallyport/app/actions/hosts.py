"""The hosts that requests may reach although their addresses are private."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv6Address
from urllib.parse import urlsplit

import structlog
from django.db import transaction
from django.utils.translation import gettext as _

from tallyport.app.actions.managing import require_manager
from tallyport.app.actions.working_hours import locked_office
from tallyport.app.store.models import Destination, Source
from tallyport.app.store.transitions import Work
from tallyport.core.errors import UsageError

log = structlog.get_logger(__name__)
_NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_LONGEST = 2_000


def allow_hosts(hosts: Iterable[str], *, work: Work) -> list[str]:
    """As they are stored. Whatever is failing is tried again at once."""
    require_manager(work.access)
    entries = list(map(parse_host, hosts))
    with transaction.atomic():
        office = locked_office()
        office.allowed_hosts = sorted({*office.allowed_hosts, *entries})
        office.save(update_fields=["allowed_hosts"])
        for model in (Source, Destination):
            model.objects.filter(failures__gt=0).update(due_at=work.clock())
    log.info("allow_hosts", hosts=entries, actor=work.actor)
    return entries


def remove_hosts(hosts: Iterable[str], *, work: Work) -> None:
    require_manager(work.access)
    entries = set(map(parse_host, hosts))
    with transaction.atomic():
        office = locked_office()
        if unknown := entries - set(office.allowed_hosts):
            raise UsageError(_("%(host)s is not an allowed host.") % {"host": min(unknown)})
        office.allowed_hosts = sorted(set(office.allowed_hosts) - entries)
        office.save(update_fields=["allowed_hosts"])
    log.info("remove_hosts", hosts=sorted(entries), actor=work.actor)


def parse_host(text: str) -> str:
    """A host, with a port if one is given. A whole web address may be pasted."""
    text = text.strip()
    with suppress(ValueError):
        return f"[{IPv6Address(text)}]"
    with suppress(ValueError):
        parts = urlsplit(text if "://" in text else f"//{text}")
        # 10.0.0.0/8 would otherwise pass for a host and a path.
        is_whole = "://" in text or parts.netloc == text
        if is_whole and len(text) <= _LONGEST and "@" not in text and parts.port != 0:
            port = f":{parts.port}" if parts.port else ""
            return _plain(parts.hostname or "") + port
    raise UsageError(
        _(
            "This is not a host. Give one name or IP address, and its port if you like, "
            "such as files.example.com or 10.0.0.5:8080."
        )
    )


def _plain(host: str) -> str:
    if ":" in host:
        return f"[{IPv6Address(host)}]"
    if not host.isascii():
        # As the client will spell it, which the standard library's older rules may not.
        from httpx2 import URL, InvalidURL

        with suppress(InvalidURL):
            host = URL(host=host).raw_host.decode("ascii")
    if not _NAME.fullmatch(host := host.removesuffix(".")):
        raise ValueError(host)
    return host
