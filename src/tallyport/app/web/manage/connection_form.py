"""The form for any kind of source or destination. A credential goes in, and never comes out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from tallyport.adapters.connection_fields import SettingField
from tallyport.adapters.pack_loader import PackSource
from tallyport.app.actions.connection_settings import (
    SettingsError,
    fields_for,
    holds_login,
    stored_secrets,
)
from tallyport.app.actions.connections import LONGEST_NAME, as_shown
from tallyport.app.store.models import Connection, Source
from tallyport.app.store.packs import known_packs
from tallyport.app.web.manage.connection_words import CHOICES
from tallyport.app.web.manage.shared import EditForm
from tallyport.app.wording.labels import label
from tallyport.app.wording.sentences import translate_sentence

# Prefixes keep a kind's own names apart from the form's.
_SET, _FORGET = "set_", "forget_"
_VERBATIM = {"spellcheck": "false", "autocapitalize": "off", "autocomplete": "off"}


class _SecretArea(forms.Textarea):
    def format_value(self, value: object) -> None:
        return None


class ConnectionForm(EditForm):
    name = forms.CharField(label=_("Name"), max_length=LONGEST_NAME)

    def __init__(self, data: QueryDict | None, connection: Connection) -> None:
        initial = {_SET + name: value for name, value in (connection.settings or {}).items()}
        super().__init__(data and data.copy(), stored=as_shown(connection), initial=initial)
        self.connection, self.settings = connection, fields_for(connection)
        self.fields["name"].initial = connection.name
        if isinstance(connection, Source):
            packs = dict.fromkeys([connection.pack, *known_packs()])
            self.fields["pack"] = forms.ChoiceField(
                label=_("What the files hold"),
                choices=[(name, label(name) if name else "–") for name in packs],
                initial=connection.pack,
            )
        stored = stored_secrets(connection) or {}
        for name, setting in self.settings.items():
            self.fields[_SET + name] = _field(setting, is_stored=name in stored)
            if name in stored and not setting.is_required:
                self.fields[_FORGET + name] = forms.BooleanField(required=False)

    def full_clean(self) -> None:
        super().full_clean()
        # It is refused later, from the cleaned data, and must not be shown again meanwhile.
        for name, setting in self.settings.items():
            if holds_login(setting, self.data.get(_SET + name, "")):
                self.data[_SET + name] = ""  # type: ignore[index]

    def rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField | None]]:
        """Each setting, with the box that takes a stored credential away."""
        for name in self.settings:
            yield self[_SET + name], self[_FORGET + name] if _FORGET + name in self.fields else None

    def given(self) -> dict[str, Any]:
        given = {}
        for name, setting in self.settings.items():
            value = self.cleaned_data[_SET + name]
            if isinstance(value, str):
                value = setting.parsed(value.replace("\r\n", "\n"))
            is_forgotten = self.cleaned_data.get(_FORGET + name) and not value
            given[name] = None if is_forgotten else value
        return given

    def chosen_pack(self) -> PackSource | None:
        """A source keeps the pack file that it was given."""
        source, name = self.connection, self.cleaned_data.get("pack")
        if not isinstance(source, Source) or (source.pk and name == source.pack):
            return None
        return known_packs()[str(name)]

    def show(self, error: SettingsError) -> None:
        for name, message in error.mistakes.items():
            self.add_error(_SET + name if name in self.settings else None, message)


class _Words(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value


def _field(setting: SettingField, *, is_stored: bool) -> forms.Field:
    facts: dict[str, Any] = {
        "label": translate_sentence(setting.title),
        "help_text": translate_sentence(setting.description),
        "required": setting.is_required and not is_stored and setting.type != "boolean",
        "initial": setting.default,
    }
    if setting.is_secret:
        return forms.CharField(**facts, strip=False, widget=_secret_box(setting, is_stored))
    if setting.choices:
        choices = [(code, CHOICES.get(code) or label(code)) for code in setting.choices]
        return forms.ChoiceField(**facts, choices=choices)
    if setting.type == "boolean":
        return forms.BooleanField(**facts)
    if setting.type in ("integer", "number"):
        number: Any = forms.IntegerField if setting.type == "integer" else forms.FloatField
        field: forms.Field = number(**facts, min_value=setting.minimum, max_value=setting.maximum)
        return field
    if setting.is_multiline:
        return forms.CharField(**facts, widget=forms.Textarea({"rows": 3, **_VERBATIM}))
    return _Words(**facts, widget=forms.TextInput(_VERBATIM))


def _secret_box(setting: SettingField, is_stored: bool) -> forms.Widget:
    """The browser keeps the box, and what was typed in it, when the form is drawn again."""
    facts: dict[str, Any] = {**_VERBATIM, "hx-preserve": "true"}
    if is_stored:
        facts["placeholder"] = _("Stored. Leave empty to keep it.")
    if setting.is_multiline:
        return _SecretArea({"rows": 3, **facts})
    return forms.PasswordInput(facts | {"autocomplete": "new-password"})
