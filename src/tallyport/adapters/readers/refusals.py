"""The refusals that several formats share."""

from __future__ import annotations

from tallyport.core.problems import RefusedError

_WANTED = {
    "documents": "PDF, a picture, DOCX, PPTX, text, HTML or a spreadsheet",
    "tables": "CSV, XLSX, XLSB, XLS or ODS",
    "both": "PDF, a picture, DOCX, PPTX, CSV or a spreadsheet",
}


def truncated(what: str) -> RefusedError:
    return RefusedError(
        "truncated", f"The {what} is truncated or damaged, and cannot be read. Ask for it again."
    )


def encrypted(what: str) -> RefusedError:
    return RefusedError(
        "encrypted", f"The {what} is password-protected. Ask for a copy without a password."
    )


def unsupported(what: str, *, reads: str = "documents") -> RefusedError:
    return RefusedError(
        "unsupported", f"Unsupported format: the file is {what}. Send it as {_WANTED[reads]}."
    )


def no_pages(what: str) -> RefusedError:
    return RefusedError("empty", f"The {what} is empty: it has no pages. Ask for it again.")
