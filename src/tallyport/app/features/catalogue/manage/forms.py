"""The forms for the website, its rates and a partner's markup."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import Any

from babel.numbers import get_territory_currencies
from django import forms
from django.conf import settings
from django.core.validators import RegexValidator
from django.utils.translation import gettext_lazy as _

from tallyport.app.features.catalogue.agency import Agency
from tallyport.app.features.catalogue.terms import markup_from
from tallyport.app.web.manage.shared import Choices, EditForm, countries
from tallyport.app.wording.formats import current_locale
from tallyport.core.plain import Json
from tallyport.packs.tours.offers.markup import Markup

PICTURES = "image/jpeg,image/png,image/webp,image/heic"
_COLOURS = [
    ("teal", _("Teal")),
    ("blue", _("Blue")),
    ("green", _("Green")),
    ("orange", _("Orange")),
    ("red", _("Red")),
    ("purple", _("Purple")),
]
_ANY_NUMBER = RegexValidator(r"^\+?(?:[ ().-]{0,2}[0-9]){5,17}\Z", _("That is not a phone number."))
_WORLD_NUMBER = RegexValidator(
    r"^\+[1-9](?:[ ().-]{0,2}[0-9]){6,14}\Z",
    _("Start with + and the country code, such as +63 for the Philippines."),
)
_FACEBOOK_PAGE = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?(?:facebook\.com|fb\.com|m\.me)/(?:profile\.php\?id=)?|@)?"
    r"(?!profile\.php)([A-Za-z0-9.-]{2,80})/?(?:[?&].*)?"
)


def _text(label: Any, **options: Any) -> forms.CharField:
    return forms.CharField(label=label, required=False, max_length=200, **options)


def _amount(label: Any, **options: Any) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, required=False, min_value=0, max_digits=11, decimal_places=2, **options
    )


def _rate(label: Any) -> forms.DecimalField:
    limits: dict[str, Any] = {"min_value": Decimal("0.0000001"), "max_value": 10_000_000}
    return forms.DecimalField(label=label, required=False, max_digits=24, **limits)


def _currencies(also: Iterable[str] = ()) -> Choices:
    today, names = date.today(), current_locale().currencies  # noqa: DTZ011
    codes = {one for code, _name in countries() for one in get_territory_currencies(code, today)}
    known = sorted(codes | set(filter(None, also)))
    return [("", ""), *((code, f"{code} · {names.get(code, code)}") for code in known)]


class WebsiteForm(EditForm):
    name = _text(_("Name of the agency"))
    tagline = _text(_("Headline"), help_text=_("Shown above the search box."))
    logo = forms.FileField(
        label=_("Logo"), required=False, widget=forms.FileInput({"accept": PICTURES})
    )
    drop_logo = forms.BooleanField(required=False)
    colour = forms.ChoiceField(label=_("Colour"), choices=_COLOURS)
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    currency = forms.ChoiceField(label=_("Your currency"), required=False)
    phone = _text(_("Phone"), validators=[_ANY_NUMBER])
    whatsapp = _text("WhatsApp", validators=[_WORLD_NUMBER])
    viber = _text("Viber", validators=[_WORLD_NUMBER])
    messenger = _text("Messenger", help_text=_("The name or address of your Facebook page."))
    email = forms.EmailField(label=_("Email"), required=False)
    is_online = forms.BooleanField(required=False)

    def __init__(self, data: Any, files: Any, *, agency: Agency, stored: Json) -> None:
        super().__init__(data, files=files, stored=stored)
        self.kept = [name for name in self.fields if name != "logo" and hasattr(agency, name)]
        self.initial = {name: getattr(agency, name) for name in self.kept}
        self.fields["currency"].choices = _currencies([agency.currency])  # type: ignore[attr-defined]

    def clean_messenger(self) -> str:
        page = _FACEBOOK_PAGE.fullmatch(self.cleaned_data["messenger"])
        if self.cleaned_data["messenger"] and not page:
            raise forms.ValidationError(_("Give the page's name, as in facebook.com/name."))
        return page[1] if page else ""

    def settings(self) -> Json:
        return {name: self.cleaned_data[name] for name in self.kept}


class RatesForm(EditForm):
    other = forms.ChoiceField(label=_("Another currency"), required=False)
    other_rate = _rate(_("Its rate"))

    def __init__(self, data: Any, *, agency: Agency, in_use: set[str], stored: Json) -> None:
        super().__init__(data, stored=stored, auto_id="rate_%s")
        self.codes = sorted((in_use | agency.rates.keys()) - {agency.currency})
        self.missing = sorted(in_use - agency.rates.keys())
        for code in self.codes:
            self.fields[code] = _rate(f"1 {code} =")
            self.initial[code] = f"{agency.rates[code]:f}" if code in agency.rates else ""
        unlisted = [one for one in _currencies() if one[0] not in (*self.codes, agency.currency)]
        self.fields["other"].choices = unlisted  # type: ignore[attr-defined]

    def rows(self) -> list[forms.BoundField]:
        return [self[code] for code in self.codes]

    def clean(self) -> None:
        given = self.cleaned_data
        if not self.errors and bool(given["other"]) != bool(given["other_rate"]):
            self.add_error("other_rate", _("Give both the currency and its rate."))

    def rates(self) -> dict[str, Decimal]:
        given = self.cleaned_data
        rates = {code: given[code] for code in self.codes} | {given["other"]: given["other_rate"]}
        return {code: rate for code, rate in rates.items() if rate}


class TermsForm(EditForm):
    kind = forms.ChoiceField(choices=[(kind, kind) for kind in ("none", "percent", "fixed")])
    percent = _amount(_("Percentage"), max_value=500)
    fixed = _amount(_("Amount for each traveller"))
    step = _amount(_("Round up to a multiple of"))
    currency = forms.ChoiceField(label=_("Currency"), required=False)
    names = forms.CharField(
        label=_("Other names to hide"),
        help_text=_("Brands and people that this partner's flyers name, one a line."),
        required=False,
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: Any, *, stored: Json, usual_currency: str) -> None:
        markup = markup_from(stored)
        currency = markup.currency or usual_currency
        initial = {
            "kind": "fixed" if markup.fixed else "percent" if markup.percent else "none",
            "percent": markup.percent or None,
            "fixed": markup.fixed or None,
            "step": markup.step or (None if markup.currency else 1),
            "currency": currency,
            "names": "\n".join(stored.get("names", [])),
        }
        super().__init__(data, stored=stored, initial=initial)
        self.fields["currency"].choices = _currencies([currency])  # type: ignore[attr-defined]

    def clean(self) -> None:
        kind = self.cleaned_data.get("kind", "none")
        if kind != "none" and kind not in self.errors and not self.cleaned_data[kind]:
            self.add_error(kind, _("Give a number above zero."))

    def markup(self) -> Markup:
        given = self.cleaned_data
        if given["kind"] == "none":
            return Markup()
        amounts = {given["kind"]: given[given["kind"]], "step": given["step"] or Decimal(0)}
        return Markup(**amounts, currency=given["currency"])

    def other_names(self) -> list[str]:
        return [name.strip() for name in self.cleaned_data["names"].splitlines() if name.strip()]
