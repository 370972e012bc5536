"""Documents that go down the line with no reader and no queue: their readings are given."""

import hashlib
import io
import json
import re

from django.utils import timezone

from tallyport.adapters.pack_loader import PackSource
from tallyport.adapters.readers.pool import READER_VERSION
from tallyport.adapters.readers.stored import dump_reading
from tallyport.core.reading import Reading
from tests.pages import page

_SIGNATURES = {"png": b"\x89PNG\r\n\x1a\n", "pdf": b"%PDF-1.4\n"}


def store_reading(text, kind):
    """Return the bytes of a file that has this reading."""
    from django.core.files.base import ContentFile
    from django.core.files.storage import default_storage

    from tallyport.app.store.blobs import reading_name

    content = _SIGNATURES[kind] + text.encode() + b"\n%%EOF"
    name = reading_name(hashlib.sha256(content).hexdigest(), str(READER_VERSION))
    reading = dump_reading(Reading(kind, (page(text, source="text"),)))
    default_storage.save(name, ContentFile(reading))
    return content


def send(site, *texts, kind="pdf", pack="notices"):
    """One file for each text, all in one delivery."""
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.transitions import Work

    files = []
    for text in texts:
        content = store_reading(text, kind)
        sha256 = hashlib.sha256(content).hexdigest()
        files.append((f"{sha256[:6]}.{kind}", io.BytesIO(content)))
    work = Work("sender", clock=timezone.now)
    receipts = upload(files, partner=site.partner, pack=PackSource(pack), work=work)
    run_again(site, only_unfinished=True)
    return [receipt.file.pk for receipt in receipts]


def run_again(site, *, only_unfinished=False):
    from tallyport.app.actions.rerun import rerun
    from tallyport.app.stages.line import Stage
    from tallyport.app.store.models import File
    from tallyport.core.states import IN_PROGRESS

    files = File.objects.filter(delivery__partner=site.partner).order_by("id")
    for stage in Stage:
        due = files.filter(state__in=IN_PROGRESS) if only_unfinished else files
        if only_unfinished and stage in (Stage.EXTRACT, Stage.NORMALIZE):
            due = due.filter(state="received" if stage is Stage.EXTRACT else "extracted")
        assert not rerun(stage, list(due.all()), clock=timezone.now)


def versions(site, state):
    from tallyport.app.store.models import Version

    return list(Version.objects.filter(record__partner=site.partner, state=state).order_by("id"))


def opened(client, address):
    """The version that the page at this address offers to act on."""
    from tallyport.app.store.models import Version

    html = client.get(address, follow=True).text
    return Version.objects.get(pk=re.search(r'name="version" value="(\d+)"', html)[1])


def shown(version):
    return {"version": version.pk, "revision": version.revision}


def act(client, version, action, *, changes=None, **fields):
    """Post as the record's page does."""
    body = {**shown(version), "changes": json.dumps(changes or {}), **fields}
    return client.post(f"/review/records/{version.record_id}/{action}", body)


def last_message(response):
    from django.contrib.messages import get_messages

    return str(list(get_messages(response.wsgi_request))[-1])
