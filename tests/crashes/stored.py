"""What a home holds, as lines that are equal for equal outcomes. This runs in a fork.

Ids and times depend on which job ends first, so things are named by what they are.
"""

import json

from tallyport.app.features.indicators.tapes import find_tape
from tallyport.app.start import application
from tallyport.app.store import models


def print_stored():
    with application():
        versions = models.Version.objects.order_by("-id")
        titles = {version.record_id: version.data["title"] for version in versions}
        parts = _line(titles) | _tables() | _outputs(titles)
        print(json.dumps({"parts": parts, "titles": titles}, default=str))


def _rows(model, *columns):
    return list(model.objects.values_list(*columns))


def _titled(titles, model, record, *columns):
    return [(titles.get(row[0]), *row[1:]) for row in _rows(model, record, *columns)]


def _line(titles):
    source = "document__first_file__name"
    cards = models.Delivery.objects.all()
    return {
        "source": _rows(models.Source, "name", "failures", "missing"),
        "source item": _rows(models.SourceItem, "key", "state", "hashes"),
        "file": _rows(models.File, "name", "sha256", "state", "problem"),
        "card": [
            (card.pack, card.as_of, card.state, card.phase, sorted(card.files.values_list("name")))
            for card in cards
        ],
        "record": _titled(titles, models.Record, "id", f"published__{source}", "last_day"),
        "version": _rows(models.Version, source, "state", "data", "problems"),
        "correction": _titled(titles, models.Correction, "version__record", "field", "value"),
        "lesson": _titled(titles, models.Lesson, "version__record", "state", "corrected"),
        "layout": _rows(models.Layout, "pack", "number", "version"),
        "change": _titled(titles, models.Change, "record", "kind", "cause", "details"),
    }


def _tables():
    published = models.Dataset.objects.exclude(published=None)
    return {
        "dataset": _rows(models.Dataset, "as_of", "published__digest"),
        "edition": _rows(models.Edition, "dataset__as_of", "state", "digest", "rows", "problems"),
        "indicators": [
            (as_of, find_tape(partner, as_of, {}).figures())
            for partner, as_of in published.values_list("partner__slug", "as_of")
        ],
    }


def _outputs(titles):
    alerts = models.Alert.objects.filter(cleared_at=None)
    return {
        "listing": _titled(titles, models.Listing, "record", "offer", "is_crop_due"),
        "post": _rows(models.Post, "title", "kind", "network", "state", "text"),
        "destination": _rows(models.Destination, "name", "failures"),
        "dispatch": _titled(titles, models.Dispatch, "copy__record", "happening", "state"),
        "digest": _rows(models.Digest, "day", "team_name"),
        "digest mail": _rows(models.DigestMail, "digest__day", "address", "state"),
        "alert": list(alerts.values_list("about", "message")),
    }
