"""Keeping the pictures that the public sees, each under the hash of its content."""

from __future__ import annotations

import hashlib

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from tallyport.app.store.pins import pin
from tallyport.core.geometry import Box


def store_photo(picture: bytes, *, partner: str, part: Box | None = None) -> str:
    """The name of its JPEG. A smaller one is kept beside it, for cards."""
    from tallyport.adapters.pictures.encoding import LARGE, SMALL, as_jpeg

    name = _store(as_jpeg(picture, side=LARGE, part=part), "jpg", partner=partner)
    default_storage.save(small_name(name), ContentFile(as_jpeg(picture, side=SMALL, part=part)))
    return name


def store_logo(png: bytes) -> str:
    return _store(png, "png", partner="")


def small_name(name: str) -> str:
    return name.removesuffix(".jpg") + "-small.jpg"


def _store(content: bytes, ending: str, *, partner: str) -> str:
    key = hashlib.sha256(content).hexdigest()[:24]
    pin(key, partner=partner)
    return default_storage.save(f"public/{key}.{ending}", ContentFile(content))
