"""Opens a file with the reader for its format. Runs only in the child process."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Protocol

from tallyport.adapters.allocator import trim_heap
from tallyport.adapters.readers import limits
from tallyport.adapters.readers.formats import identify
from tallyport.adapters.readers.ocr.engine import Ocr
from tallyport.adapters.readers.ocr.networks import Networks
from tallyport.adapters.readers.pdf.document import PdfFile
from tallyport.adapters.readers.pdf.streams import check_streams
from tallyport.adapters.readers.pictures import PictureFile
from tallyport.core.focus import Focus
from tallyport.core.geometry import Box
from tallyport.core.reading import Line, Page, Reading


class PagedFile(Protocol):
    """An open file. Pages count from 1."""

    page_count: int

    def read(self, number: int) -> Page: ...

    def reread(self, number: int, regions: Sequence[Box], focus: Focus) -> list[list[Line]]: ...

    def close(self) -> None: ...


class FileReader:
    def __init__(self, workers: int, *, roomy: bool) -> None:
        self._ocr, self._roomy = Ocr(Networks(workers, roomy=roomy)), roomy

    def read(self, path: Path, *, on_page: Callable[[], None]) -> Reading:
        kind = identify(path)
        if kind == "pdf":
            check_streams(path)
        pages = []
        with self._open(path, kind) as file:
            for number in range(1, file.page_count + 1):
                pages.append(file.read(number))
                on_page()
        return Reading(kind, tuple(pages))

    def reread(
        self, path: Path, page: int, regions: Sequence[Box], focus: Focus
    ) -> list[list[Line]]:
        with self._open(path, identify(path)) as file:
            if not 1 <= page <= file.page_count:
                raise ValueError(f"there is no page {page} among {file.page_count}")
            return file.reread(page, regions, focus)

    def draw(self, path: Path, page: int, *, for_model: bool = False) -> bytes:
        with self._open(path, identify(path)) as file:
            if not isinstance(file, PdfFile | PictureFile) or not 1 <= page <= file.page_count:
                raise ValueError(f"there is no page {page} that can be drawn")
            return file.draw(page, for_model=for_model)

    @contextmanager
    def _open(self, path: Path, kind: str) -> Iterator[PagedFile]:
        file: PagedFile
        if kind == "pdf":
            file = PdfFile(path, self._ocr)
        elif kind in ("docx", "pptx"):
            # Imported on demand: most runs never see one, and lxml takes memory.
            from tallyport.adapters.readers.office.document import OfficeFile

            file = OfficeFile(path, kind, self._ocr)
        else:
            file = PictureFile(path, kind, self._ocr)
        with closing(file):
            limits.check_pages(file.page_count)
            yield file
        if not self._roomy:
            trim_heap()
