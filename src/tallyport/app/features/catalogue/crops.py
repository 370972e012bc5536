"""Finding a tour's photo in its flyer. This draws pages, so it is only for the background."""

from __future__ import annotations

import mmap
from collections.abc import Iterator
from math import dist

import structlog

from tallyport.adapters.readers.pool import ReaderFailedError, Readers
from tallyport.adapters.readers.sharing import shared_readers
from tallyport.app.features.catalogue.offers import place_of, update_offers
from tallyport.app.features.catalogue.photos import store_photo
from tallyport.app.store.blobs import original_on_disk, stored_reading
from tallyport.app.store.lookups import latest_versions, pages_of
from tallyport.app.store.models import File, Listing, Version
from tallyport.app.store.outages import raise_if_outage
from tallyport.app.store.transitions import Work, partner_transaction
from tallyport.core.geometry import Box
from tallyport.core.problems import RefusedError
from tallyport.core.reading import Line, Page
from tallyport.core.text import squash

log = structlog.get_logger(__name__)

_PHOTOGRAPHS = ("jpeg", "png", "webp", "tiff", "gif", "bmp", "avif", "heic")
_PAGES_TRIED, _CROPS_TRIED = 3, 3


def crop_flyers(record_ids: list[int], *, work: Work) -> None:
    """One at a time, so that an interrupted run keeps what it has done."""
    due = Listing.objects.filter(is_crop_due=True).select_related("record", "version__document")
    with shared_readers() as readers:
        for record_id in record_ids:
            listing = due.filter(record=record_id).first()
            if not (listing and listing.version):
                continue
            try:
                crop = _crop(listing.version, readers)
            except (RefusedError, ReaderFailedError, OSError) as error:
                raise_if_outage(error)
                log.warning("flyer_not_cropped", subject=listing.record.ref, cause=str(error))
                crop = ""
            with partner_transaction(listing.record.partner_id):
                # A reissue with no picture in it is still the same tour.
                Listing.objects.filter(pk=listing.pk).update(
                    crop=crop or listing.crop, cropped_from=place_of(listing.version)
                )
                update_offers([record_id], now=work.clock())


def _crop(version: Version, readers: Readers) -> str:
    others = list(
        latest_versions().filter(document=version.document_id).exclude(position=version.position)
    )
    for _, (file, page) in zip(range(_PAGES_TRIED), _pages(version, bool(others)), strict=False):
        with original_on_disk(file.sha256) as path:
            picture, photos = readers.find_photos(path, page)
        own = _area(version, file, page)
        rivals = [area for other in others if (area := _area(other, file, page))]
        boxes = [box for box in photos if _is_own(box, own, rivals)]
        for box in boxes[:_CROPS_TRIED]:
            # Lettering that the first reading missed is often found by a closer look.
            with original_on_disk(file.sha256) as path:
                (lines,) = readers.reread(path, page.number, [box])
            if not any(_is_lettering(line) for line in lines if line.box.share_inside(box) > 0.3):
                return store_photo(picture, part=box, partner=version.record.partner.slug)
    return ""


def _is_lettering(line: Line) -> bool:
    """Windows, roofs and ripples are read too, but as a few uncertain or repeated letters."""
    letters = len(set(squash(line.text)))
    return letters >= 5 or (letters >= 3 and any(word.confidence > 0.5 for word in line.words))


def _pages(version: Version, is_one_of_several: bool) -> Iterator[tuple[File, Page]]:
    for file in pages_of(version.document):
        if file.reading and _may_hold_photos(file.sha256, file.reading.format):
            reading = stored_reading(file.sha256, reader_version=file.reading.reader_version)
            for page in reading.pages:
                if not is_one_of_several or _area(version, file, page):
                    yield file, page


def _may_hold_photos(sha256: str, kind: str) -> bool:
    if kind != "pdf":
        return kind in _PHOTOGRAPHS
    # A PDF names each picture in plain bytes, so one of mere text needs no reader started.
    with (
        original_on_disk(sha256) as path,
        path.open("rb") as stream,
        mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        return content.find(b"/Image") >= 0


def _area(version: Version, file: File, page: Page) -> Box | None:
    """Where the tour's name and price are printed on this page."""
    boxes = [
        Box(*place["box"])
        for field in ("title", "price_from")
        for place in version.evidence.get(field, [])
        if "box" in place and (place.get("file"), place.get("page")) == (file.name, page.number)
    ]
    return Box.around(boxes) if boxes else None


def _is_own(crop: Box, own: Box | None, rivals: list[Box]) -> bool:
    """On a page of several tours, a picture between two of them could be of either."""

    def distance(area: Box) -> float:
        return dist((0, 0), (min(0, crop.shared_width(area)), min(0, crop.shared_height(area))))

    def is_beside(area: Box) -> bool:
        return crop.shared_height(area) > 0 or crop.shared_width(area) > 0

    if not rivals:
        return True
    return bool(own and is_beside(own) and all(3 * distance(own) < distance(r) for r in rivals))
