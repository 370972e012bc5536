"""An agency with tours and destinations, and a clock that the test moves."""

import base64
import hashlib
import io
import json
from datetime import timedelta

from django.utils import timezone
from PIL import Image
from standardwebhooks import Webhook

from tests.packs.tours.flyers import flyer
from tests.servers.loopback import Answer, Loopback
from tests.web.documents import send, versions

SECRET = "whsec_" + base64.b64encode(bytes(range(32))).decode()


class Crash(BaseException):
    """Nothing in the product catches it."""


class Receiver(Loopback):
    def __init__(self):
        super().__init__()
        self.reply = lambda _event: Answer(status=204)

    def answer(self, request):
        return self.reply(json.loads(request.body))

    def events(self):
        """Those that were taken, as (type, title or id)."""
        taken = [json.loads(request.body) for request in self.requests if request.status < 300]
        return [(event["type"], event["data"].get("title")) for event in taken]

    def verified(self, secret=SECRET):
        return [Webhook(secret).verify(sent.body, dict(sent.headers)) for sent in self.requests]


class Agency:
    def __init__(self, site):
        from tallyport.app.store.transitions import Work

        self.site, self.ahead = site, timedelta()
        self.work = Work("tester", clock=lambda: timezone.now() + self.ahead)

    def publish(self, title="AUTUMN IN KOREA", **facts):
        self.site.partner.country = "PH"
        self.site.partner.save()
        send(self.site, flyer(year="2045", title=title, **facts), pack="tours")
        record = versions(self.site, "published")[-1].record
        self.refresh()
        return record

    def refresh(self):
        """Only this partner's tours: the home holds those of other tests too."""
        from tallyport.app.features.catalogue.offers import update_offers

        records = self.site.partner.records.values_list("pk", flat=True)
        update_offers(list(records), now=timezone.now())

    def tell(self, record, what, *, refresh=True, **fields):
        version = record.versions.latest("id")
        sent = {"version": version.pk, "revision": version.revision, "what": what, **fields}
        self.site.client("data_team").post(f"/tours/{record.pk}/news", sent)
        if refresh:
            self.refresh()

    def edit_listing(self, record, *, colour=None, **values):
        """`colour` gives it a photo, and "" takes that away."""
        from django.core.files.base import ContentFile
        from django.core.files.storage import default_storage

        from tallyport.app.store.models import Listing

        listing = Listing.objects.get(record=record)
        listing.offer |= values
        if colour is not None:
            listing.photo = colour and f"test-photos/{colour}.jpg"
            listing.offer["photo"] = f"/catalogue/photos/{colour}.jpg" if colour else None
        if colour:
            Image.new("RGB", (64, 48), colour).save(photo := io.BytesIO(), "JPEG")
            default_storage.save(listing.photo, ContentFile(photo.getvalue()))
        listing.fingerprint = hashlib.sha256(json.dumps(listing.offer).encode()).hexdigest()
        listing.save()

    def add(self, kind, server, settings):
        from tallyport.app.actions.connections import add_destination
        from tallyport.app.store.credentials import allowed_hosts
        from tallyport.app.store.models import Office

        hosts = sorted({*allowed_hosts(), server.host})
        if not Office.objects.update(allowed_hosts=hosts):
            Office.objects.create(allowed_hosts=hosts)
        return add_destination(kind, settings, work=self.work)

    def add_webhook(self, receiver):
        return self.add("webhook", receiver, {"url": f"{receiver.origin}/in", "secret": SECRET})

    def change(self, destination, **settings):
        from tallyport.app.actions.connections import change

        return change(destination, settings, work=self.work)

    def deliver(self, *, after_minutes=0, **options):
        from tallyport.app.actions.outbox import deliver

        self.ahead += timedelta(minutes=after_minutes)
        deliver(self.work, **options)

    def send_again(self, destination, **options):
        from tallyport.app.actions.outbox import send_again

        send_again(destination, work=self.work, **options)
        self.deliver()


def counts(destination):
    """Up to date, waiting, failed."""
    from tallyport.app.actions.outbox import outbox_summary

    summary = outbox_summary(destination)
    return summary.sent, summary.waiting, summary.failed


def alert(destination):
    from tallyport.app.store.models import Alert

    found = Alert.objects.filter(about=destination.ref, cleared_at=None).first()
    return found and found.message


def tried(destination):
    """What testing the connection says, good or bad."""
    from tallyport.adapters.connections import RemoteError
    from tallyport.app.actions.outbox import try_destination

    try:
        return try_destination(destination)
    except RemoteError as error:
        return str(error)
