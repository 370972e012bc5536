"""The text model's suggestion, beside the insights editor."""

from __future__ import annotations

from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import render

from tallyport.app.features.indicators.facts import facts_of
from tallyport.app.features.indicators.history import published_tape
from tallyport.app.features.indicators.report.approving import with_text
from tallyport.app.features.indicators.report.commentary import commentaries
from tallyport.app.features.indicators.report.suggesting import suggest
from tallyport.app.features.indicators.tapes import PACK
from tallyport.app.store.models import Dataset
from tallyport.app.web.inputs import whole_number
from tallyport.app.web.pages import Request, get_visible, page
from tallyport.app.wording.prose_faults import fault_words
from tallyport.core.access import Right


@page(Right.REPORT, "POST")
def suggestion(request: Request, pk: int) -> HttpResponse:
    dataset = get_visible(request, Dataset.objects.select_related("partner"), pk=pk, pack=PACK)
    if (tape := published_tape(dataset)) is None:
        raise Http404
    sent, facts = request.POST, facts_of(tape)
    language, asked = sent.get("language", settings.LANGUAGE_CODE), sent.get("ask")
    typed = with_text({}, language, sent.get("text", "") if asked == "rewrite" else "")
    variation = whole_number(sent.get("variation")) or 0
    made = suggest(
        tape, facts, language, text=typed.get(language, ""), variation=variation, work=request.work
    )
    context = {
        "suggestion": made,
        "variation": variation + 1,
        "reason": fault_words(made.fault) if made.fault else "",
        "blocks": commentaries({language: made.text}, facts)[language].blocks,
    }
    return render(request, "indicators/suggestion.html", context)
