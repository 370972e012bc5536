"""Parts of the board's templates."""

from __future__ import annotations

from datetime import datetime

from babel.dates import format_datetime, format_timedelta
from django import template
from django.utils import timezone

from tallyport.app.wording.formats import current_locale
from tallyport.app.wording.labels import label

register = template.Library()


@register.filter
def column_title(column: str) -> str:
    return label(column.removeprefix("@"))


@register.filter
def moment(at: datetime) -> str:
    pattern = "d MMM, HH:mm" if abs(timezone.now() - at).days < 180 else "d MMM y"
    return format_datetime(timezone.localtime(at), pattern, locale=current_locale())


@register.filter
def relative(at: datetime) -> str:
    return format_timedelta(at - timezone.now(), add_direction=True, locale=current_locale())
