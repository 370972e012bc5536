"""The rewritten networks, made on first use and kept in the user's cache if that is writable."""

from __future__ import annotations

import hashlib
import io
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from tallyport.adapters.readers.pixels import Pixels


def prepared_networks(folder: Path | None = None) -> dict[str, Pixels]:
    path = (folder or user_cache_path("tallyport")) / f"networks-{_fingerprint()}.npz"
    # The archive has checksums, so a damaged one is made again.
    with suppress(OSError, EOFError, ValueError, BadZipFile), path.open("rb") as stream:
        return dict(np.load(stream))
    archive = _prepare()
    with suppress(OSError):
        _keep(archive, path)
    return dict(np.load(io.BytesIO(archive)))


def _fingerprint() -> str:
    digest = hashlib.sha256(version("rapidocr").encode())
    for path in sorted(Path(__file__).parent.glob("preparing/*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _prepare() -> bytes:
    """In a process of its own, which gives back the memory that `onnx` takes."""
    command = [sys.executable, "-P", "-m", f"{__package__}.preparing"]
    child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if child.returncode:
        said = child.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise RuntimeError(f"the OCR networks could not be prepared: {said or child.returncode}")
    return child.stdout


def _keep(archive: bytes, path: Path) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(archive)
        draft.replace(path)
