"""How calls to models are worded."""

from __future__ import annotations

from django import template
from django.utils.translation import gettext_lazy as _

from tallyport.app.store.models import ModelCall
from tallyport.app.wording.formats import dollars
from tallyport.app.wording.labels import label
from tallyport.core.asking import Trouble

register = template.Library()
register.filter(dollars)

OUTCOMES = {
    ModelCall.ANSWERED: _("Answered"),
    ModelCall.OPEN: _("Under way or interrupted"),
    Trouble.UNAVAILABLE: _("Provider unavailable"),
    Trouble.MISCONFIGURED: _("Wrongly set up"),
    Trouble.REFUSED: _("The model declined"),
    Trouble.TOO_LONG: _("Question too long"),
    Trouble.CUT_OFF: _("Reply cut off"),
    Trouble.MALFORMED: _("Malformed reply"),
}


@register.simple_tag
def has_model_calls() -> bool:
    return ModelCall.objects.exists()


@register.filter
def outcome(code: str) -> str:
    return str(OUTCOMES.get(code, code))


@register.filter
def purpose(prompt_name: str) -> str:
    """A name may start with its pack's."""
    return " · ".join(map(label, prompt_name.split("/")))
