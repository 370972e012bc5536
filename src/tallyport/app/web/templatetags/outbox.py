from __future__ import annotations

from django import template

from tallyport.app.actions.outbox import outbox_summary

register = template.Library()
register.simple_tag(outbox_summary)
