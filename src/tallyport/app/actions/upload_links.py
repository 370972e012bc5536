"""Links by which a partner can send files, and do nothing else."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import datetime

from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.managing import require_manager
from tallyport.app.actions.upload import Upload, upload
from tallyport.app.store.models import Partner, UploadLink
from tallyport.app.store.packs import known_pack
from tallyport.app.store.secrets import issue, live
from tallyport.app.store.transitions import Work
from tallyport.core.access import Access, Right


def make_upload_link(partner: Partner, pack: PackSource, *, work: Work) -> str:
    """The link's path."""
    require_manager(work.access)
    return f"/send/{issue(UploadLink, now=work.clock(), partner=partner, pack=pack.name)}/"


def revoke_upload_link(link: UploadLink, *, work: Work) -> None:
    require_manager(work.access)
    now = work.clock()
    live(UploadLink, now=now).filter(pk=link.pk).update(ends_at=now)


def send_by_link(
    link: UploadLink, files: Iterable[Upload], *, clock: Callable[[], datetime]
) -> None:
    """Gives nothing back: even a receipt would tell the sender what is already stored."""
    access = Access(frozenset({Right.UPLOAD}), frozenset({link.partner_id}))
    work = Work(f"{link.partner.title} (link)", clock=clock, access=access)
    upload(files, partner=link.partner, pack=known_pack(link.pack), work=work)
