"""A storage on disk in which a name never holds half of its content."""

from __future__ import annotations

import os
from pathlib import Path
from tempfile import mkstemp

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class AtomicFileSystemStorage(FileSystemStorage):
    def get_available_name(self, name: str, max_length: int | None = None) -> str:
        """A name stands for its content, so a second writer replaces like with like."""
        return name

    def _save(self, name: str, content: File[bytes]) -> str:
        target = Path(self.path(name))
        Path(self.location).mkdir(self.directory_permissions_mode or 0o777, exist_ok=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        descriptor, draft = mkstemp(dir=target.parent, suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as stream:
                stream.writelines(content.chunks())
                stream.flush()
                os.fsync(descriptor)
            Path(draft).replace(target)
        finally:
            Path(draft).unlink(missing_ok=True)
        return name
