"""Small parts that any template may use."""

from __future__ import annotations

import secrets

from django import template
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tallyport.app.wording import formats, labels
from tallyport.app.wording.sentences import translate_sentence

register = template.Library()
register.filter("label", labels.label)
register.filter("sentence", translate_sentence)
for written in (formats.number, formats.money, formats.percent, formats.day):
    register.filter(written)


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
