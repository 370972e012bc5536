"""Insights that the text model drafts or rewrites. They are offered, and never stored."""

from __future__ import annotations

from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from tallyport.app.features.indicators.report.bindings import bindings_of
from tallyport.app.features.indicators.report.statements import statements_of
from tallyport.app.features.indicators.report.withholding import private_words, with_blanks
from tallyport.app.features.indicators.tapes import Tape
from tallyport.app.models.ledger import models_for
from tallyport.app.store.transitions import Work
from tallyport.app.wording.prose_faults import stored_fault
from tallyport.core.access import Right
from tallyport.core.asking import ModelError
from tallyport.core.plain import Json
from tallyport.core.printable import printable
from tallyport.documents.prose.check import LONGEST, fault_in, filled, offered
from tallyport.documents.questions import prose_question


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str = ""
    by: str = ""
    fault: dict[str, str] | None = None


def suggest(
    tape: Tape, facts: Json, language: str, *, text: str, variation: int, work: Work
) -> Suggestion:
    """With no `text` to rewrite, a first draft."""
    dataset = tape.edition.dataset
    work.access.require(Right.REPORT, dataset.partner_id)
    if len(text) > LONGEST:
        limit = _("It rewrites texts of up to %(most)s characters.") % {"most": LONGEST}
        return Suggestion(fault={"text": limit})
    with translation.override(language):
        blanks, shown = statements_of(facts), {"language": language, "variation": variation}
        if text:
            private = private_words(tape, facts["client"])
            text, blanks = with_blanks(text, blanks, bindings_of(facts), private)
            shown["text"] = text
    question = prose_question(__package__, "insights", shown | {"blanks": offered(blanks)})
    models = models_for(partner_id=dataset.partner_id, subject=dataset.ref, clock=work.clock)
    try:
        answer = models.ask(question)
    except ModelError as error:
        return Suggestion(fault={"text": str(error)})
    if fault := fault_in(answer.data["text"], blanks, grounds=[text]):
        return Suggestion(fault=stored_fault(fault))
    return Suggestion(printable(filled(answer.data["text"], blanks)), answer.answered_by)
