"""Blobs in an S3 bucket."""

from __future__ import annotations

import errno
import shutil
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from boto3.exceptions import Boto3Error
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File
from storages.backends.s3 import S3Storage

from tallyport.app.store.copies import LocalCopies
from tallyport.app.store.storage import BlobStorage, Entry
from tallyport.core.errors import OutageError, UsageError

_IN_MEMORY = 8 << 20
_CLIENT = Config(
    connect_timeout=5,
    read_timeout=30,
    retries={"mode": "standard", "total_max_attempts": 2},
    max_pool_connections=32,
    # Many services that speak S3 lack the newer checksums.
    request_checksum_calculation="when_required",
    response_checksum_validation="when_required",
)
# In one request, so that a stopped upload leaves no parts behind.
_TRANSFER = TransferConfig(multipart_threshold=5 << 30, use_threads=False)


class BucketStorage(BlobStorage, S3Storage):  # type: ignore[misc]
    """Whatever the service fails to do is an outage: the work stays due."""

    def __init__(self, *, bucket: str, prefix: str, cache: Path, cache_bytes: int) -> None:
        super().__init__(
            bucket_name=bucket, location=prefix, client_config=_CLIENT, transfer_config=_TRANSFER
        )
        self._copies = LocalCopies(cache, most_bytes=cache_bytes)
        self._connecting = threading.Lock()
        self._shared: Any = None

    @property
    def connection(self) -> Any:
        """One for all threads, which its client allows. Each would cost megabytes."""
        with self._connecting:
            try:
                self._shared = self._shared or super().connection
            except ValueError as error:
                raise UsageError("AWS_ENDPOINT_URL is not a valid URL.") from error
            return self._shared

    def _open(self, name: str, mode: str = "rb") -> File[bytes]:
        with ExitStack() as on_failure:
            copy = on_failure.enter_context(SpooledTemporaryFile(_IN_MEMORY))
            self._download(name, copy)
            on_failure.pop_all()
        copy.seek(0)
        return File(copy, name)

    def _save(self, name: str, content: File[bytes]) -> str:
        with self._asking(name):
            return str(super()._save(name, content))

    def exists(self, name: str) -> bool:
        with self._asking(name):
            return bool(S3Storage.exists(self, name))

    def delete(self, name: str) -> None:
        with self._asking(name):
            S3Storage.delete(self, name)
        self._copies.drop(name)

    def walk(self, folder: str = "") -> Iterator[Entry]:
        root = f"{self.location}/" if self.location else ""
        with self._asking(folder):
            lister = self.connection.meta.client.get_paginator("list_objects_v2")
            prefix = f"{root}{folder}/" if folder else root
            for page in lister.paginate(Bucket=self.bucket_name, Prefix=prefix):
                for found in page.get("Contents", ()):
                    # Some consoles mark a folder with an empty object.
                    if not found["Key"].endswith("/"):
                        yield Entry(found["Key"].removeprefix(root), found["Size"])

    def on_disk(self, name: str) -> AbstractContextManager[Path]:
        return self._copies.held(name, lambda copy: self._download(name, copy))

    def address(self, name: str) -> str:
        return f"s3://{self.bucket_name}/{self._normalize_name(name)}"

    def tidy(self, *, thoroughly: bool = False) -> None:
        self._copies.trim(everything=thoroughly)

    def _download(self, name: str, copy: IO[bytes]) -> None:
        with self._asking(name):
            place = {"Bucket": self.bucket_name, "Key": self._normalize_name(name)}
            body = self.connection.meta.client.get_object(**place)["Body"]
            try:
                shutil.copyfileobj(body, copy)
            finally:
                body.close()

    @contextmanager
    def _asking(self, name: str) -> Iterator[None]:
        try:
            yield
        except (BotoCoreError, Boto3Error, ClientError) as error:
            # Only a code: the service's own words may quote the request and its key.
            code = getattr(error, "response", None) or {}
            cause = code.get("Error", {}).get("Code") or type(error).__name__
            if cause == "NoSuchKey":
                place = self.address(name)
                raise FileNotFoundError(errno.ENOENT, "No such object", place) from None
            raise OutageError(
                f"The storage at {self.address('')} cannot be used ({cause}). Nothing is lost. "
                "Check the service, TALLYPORT_STORAGE_URL and the AWS_ variables, and try again."
            ) from None
