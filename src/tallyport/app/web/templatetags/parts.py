"""Small parts that any template may use."""

from __future__ import annotations

import secrets
from datetime import date
from decimal import Decimal
from typing import Any

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from django import template
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tallyport.app.web import labels
from tallyport.app.web.sentences import translate_sentence

register = template.Library()
register.filter("label", labels.label)
register.filter("sentence", translate_sentence)
_NOTHING = "–"


def current_locale() -> Locale:
    return Locale.parse(get_language() or "en", sep="-")


@register.simple_tag(takes_context=True)
def guard(context: template.RequestContext) -> SafeString:
    """For every form that posts: the CSRF token, and a key that works once."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="once" value="{}">',
        get_token(context.request),
        secrets.token_hex(12),
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("web/icons.svg"),
        name,
    )


@register.simple_tag
def badge(code: str) -> SafeString:
    return format_html('<span class="badge is-{}">{}</span>', code, labels.label(code))


@register.filter
def number(value: Any, places: int = 0) -> str:
    if value in (None, ""):
        return _NOTHING
    pattern = "#,##0" + ("." + "0" * places if places else "")
    return format_decimal(Decimal(str(value)), pattern, locale=current_locale())


@register.filter
def money(value: Any) -> str:
    return number(value, 2)


@register.filter
def percent(value: Any, places: int = 1) -> str:
    if value in (None, ""):
        return _NOTHING
    pattern = "#,##0" + ("." + "0" * places if places else "") + "%"
    return format_percent(Decimal(str(value)), pattern, locale=current_locale())


@register.filter
def day(value: date | str | None) -> str:
    if not value:
        return _NOTHING
    found = date.fromisoformat(value[:10]) if isinstance(value, str) else value
    return format_date(found, "d MMM y", locale=current_locale())
