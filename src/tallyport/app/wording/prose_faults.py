"""Why a model's text was dropped, in the reader's language."""

from __future__ import annotations

from django.utils.translation import gettext as _

from tallyport.app.wording.sentences import translate_sentence
from tallyport.core.printable import one_line
from tallyport.documents.prose.check import Fault, Flaw


def stored_fault(fault: Fault) -> dict[str, str]:
    return {"flaw": fault.flaw, "text": one_line(fault.text)[:80]}


def fault_words(fault: dict[str, str]) -> str:
    """With no flaw, its text is a sentence already."""
    sentences: dict[str, str] = {
        Flaw.EMPTY: _("It was empty."),
        Flaw.TOO_LONG: _("It was too long."),
        Flaw.ODD_CHARACTER: _("It had a character that cannot be checked: %(text)s."),
        Flaw.FIGURE: _("It stated a figure of its own: “%(text)s”."),
        Flaw.LINK: _("It had an address or a tag of its own: “%(text)s”."),
        Flaw.UNKNOWN_BLANK: _("It had a placeholder that stands for nothing: %(text)s."),
        Flaw.MISSING_BLANK: _("It left out %(text)s."),
        Flaw.REPEATED_BLANK: _("It repeated %(text)s."),
        Flaw.RELABELLED: _("It put its own words to a figure: “%(text)s”."),
        Flaw.WRONG_DIRECTION: _("The figures do not bear out its word “%(text)s”."),
        Flaw.CLAIM: _("Nothing bears out its claim “%(text)s”."),
    }
    sentence = sentences.get(fault.get("flaw", ""))
    return sentence % fault if sentence else translate_sentence(fault["text"])
