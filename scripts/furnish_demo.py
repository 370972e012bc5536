"""Gives the demo a team, some days of work and a website. Every name and rate is made up."""

from __future__ import annotations

from datetime import datetime, timedelta
from functools import partial

from tallyport.app.start import application

_PARTNERS = {
    "sampleway": "Sampleway",
    "faz-de-conta": "Faz de Conta",
    "construtora-exemplar": "Construtora Exemplar",
    "desarrolladora-ejemplo": "Desarrolladora Ejemplo",
    "placeholder-homes": "Placeholder Homes",
    "loteadora-modelo": "Loteadora Modelo",
}
# Partner, title, and each column with how many working hours ago the card came there.
_CARDS = [
    ("placeholder-homes", "Corrected tape", {"prepare": 7}),
    ("loteadora-modelo", "Income side file", {"prepare": 14}),
    ("placeholder-homes", "Monthly report", {"prepare": 31, "report": 20}),
    ("loteadora-modelo", "Monthly report", {"prepare": 22, "report": 15, "deliver": 2}),
    ("faz-de-conta", "August report", {"prepare": 150, "report": 141, "@done": 122}),
    ("construtora-exemplar", "September report", {"prepare": 90, "report": 78, "@done": 41}),
    ("placeholder-homes", "First tape", {"prepare": 60, "report": 55, "@done": 36}),
]


def furnish() -> None:
    from django.utils import timezone

    from tallyport.adapters.pack_loader import PackSource
    from tallyport.app.actions import card_notes, cards
    from tallyport.app.store.models import Delivery, Partner, User
    from tallyport.app.store.transitions import Work
    from tallyport.core.deadlines import Calendar

    now, pack = timezone.now(), PackSource("receivables")

    def ago(hours: float) -> datetime:
        start = now - timedelta(days=60)
        return Calendar().after(start, Calendar().hours_between(start, now) - hours)

    def at(hours: float) -> Work:
        return Work("Demo", clock=partial(ago, hours))

    partners = {
        slug: Partner.objects.update_or_create(slug=slug, defaults={"name": name})[0]
        for slug, name in _PARTNERS.items()
    }
    clerk, analyst = (
        User.objects.create(username=role.replace("_", "-"), name=name, role=role, password="!")
        for role, name in (("data_team", "Data Clerk"), ("analyst", "Credit Analyst"))
    )
    made = []
    for slug, title, columns in _CARDS:
        opened = at(columns["prepare"])
        made.append(cards.create_card(partner=partners[slug], pack=pack, title=title, work=opened))
        seen_in = "@expected"
        for column, hours in columns.items():
            cards.move_card(made[-1], column, seen_in=seen_in, work=at(hours))
            seen_in = column
    card_notes.comment(made[0], "Asked for the two missing towers.", work=at(3))
    cards.wait_for_partner(made[0], reason="Two towers are missing", work=at(3))
    for text in ("Explain the rise in arrears", "Check the excluded contracts"):
        card_notes.add_task(made[2], text, work=at(1))
    for card in Delivery.objects.exclude(state="done"):
        owner = analyst if card.phase in ("report", "deliver") else clerk
        cards.assign(card, owner, work=Work("Demo", clock=timezone.now))


def furnish_website() -> None:
    from tallyport.app.store.models import Partner, Terms, Website

    settings = {
        "name": "Example Holidays",
        "email": "hello@example.com",
        "phone": "+1 202 555 0100",
        "whatsapp": "+1 202 555 0100",
        "currency": "PHP",
        "rates": {"USD": "58"},
    }
    Website.objects.create(pk=1, settings=settings)
    markup = {"percent": "10", "step": "100", "currency": "PHP"}
    Terms.objects.create(partner=Partner.objects.get(slug="sampleway"), settings=markup)


if __name__ == "__main__":
    with application():
        furnish()
        furnish_website()
