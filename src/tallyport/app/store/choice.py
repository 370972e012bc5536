"""Where the environment says that blobs are kept."""

from __future__ import annotations

import os
import re
from importlib.util import find_spec
from typing import Any

from tallyport.app.home import home_path
from tallyport.core.errors import UsageError

_URL = re.compile(r"s3://(?P<bucket>[\w.-]{3,255})(?P<prefix>(/\w[\w.=-]*)*)/?", re.ASCII)


def chosen_storage() -> dict[str, Any]:
    url = os.environ.get("TALLYPORT_STORAGE_URL")
    if not url:
        on_disk = {"location": home_path() / "blobs"}
        return {"BACKEND": "tallyport.app.store.disk.DiskStorage", "OPTIONS": on_disk}
    if not (parts := _URL.fullmatch(url)):
        raise UsageError(
            "TALLYPORT_STORAGE_URL must look like s3://bucket/prefix, with no credentials in it. "
            "Unset it to keep files in the data folder."
        )
    if not find_spec("storages"):
        raise UsageError('TALLYPORT_STORAGE_URL needs the extra "s3": pip install ".[s3]"')
    megabytes = os.environ.get("TALLYPORT_CACHE_MB") or "256"
    if not re.fullmatch(r"[0-9]{1,9}", megabytes):
        raise UsageError("TALLYPORT_CACHE_MB must be a whole number of megabytes.")
    options = {
        "bucket": parts["bucket"],
        "prefix": parts["prefix"].strip("/"),
        "cache": home_path() / "cache",
        "cache_bytes": int(megabytes) << 20,
    }
    return {"BACKEND": "tallyport.app.store.bucket.BucketStorage", "OPTIONS": options}
