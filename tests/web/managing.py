"""For tests of the management pages, which change what the whole home shares."""

from contextlib import contextmanager
from html.parser import HTMLParser
from unittest.mock import patch


@contextmanager
def undone_afterwards():
    """Meanwhile a response also has the `context` that its templates were given."""
    from django.db import transaction
    from django.template import Template
    from django.test.utils import instrumented_test_render

    with transaction.atomic(), patch.object(Template, "_render", instrumented_test_render):
        yield
        transaction.set_rollback(True)


class _Forms(HTMLParser):
    """What a browser would send for each form, and the names and values of its buttons."""

    def __init__(self, response):
        super().__init__()
        self.forms, self._select, self._area = [], None, None
        self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        facts = dict(attributes)
        name, value = facts.get("name"), facts.get("value")
        if tag == "form":
            self.forms.append(({}, []))
        elif self.forms and "disabled" not in facts:
            fields, buttons = self.forms[-1]
            if tag == "input" and facts.get("type") in ("checkbox", "radio"):
                if "checked" in facts:
                    fields.setdefault(name, []).append(value or "on")
            elif tag == "input" and facts.get("type") != "file":
                fields[name] = value or ""
            elif tag == "select":
                self._select = name
            elif tag == "option" and ("selected" in facts or self._select not in fields):
                fields[self._select] = value
            elif tag == "textarea":
                self._area = name
            elif tag == "button":
                buttons.append((name, value))

    def handle_data(self, text):
        if self._area:
            self.forms[-1][0][self._area], self._area = text, None


def form_with(response, field):
    """As it was shown, with its own `part` or `agreed` button pressed."""
    fields, buttons = next(form for form in _Forms(response).forms if field in form[0])
    return fields | {name: value for name, value in buttons if name in ("part", "agreed")}


def fill(client, path, **changes):
    """Open the page, change these fields of one form, and send it."""
    return client.post(path, form_with(client.get(path), next(iter(changes))) | changes)


def toasts(response):
    from django.contrib.messages import get_messages

    return [str(message) for message in get_messages(response.wsgi_request)]
