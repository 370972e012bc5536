"""Open work of each kind, put straight into the database."""

import io


def received(site, at, content=b"%PDF-1.4\n%%EOF"):
    from tallyport.adapters.pack_loader import PackSource
    from tallyport.app.actions.upload import upload
    from tallyport.app.store.transitions import Work

    files = [(f"{at.timestamp()}.pdf", io.BytesIO(content + str(at).encode()))]
    work = Work("sender", clock=lambda: at)
    return upload(files, partner=site.partner, pack=PackSource("notices"), work=work)[0].file


def failed(site, at):
    from tallyport.app.stages.progress import stop_file
    from tallyport.app.store.transitions import Work

    file = received(site, at)
    stop_file(file, "fail", code="test", message="", work=Work("extract", clock=lambda: at))
    return file


def alert(at):
    from tallyport.app.store.alerts import raise_alert

    raise_alert("s_1", title="Secret Partner", message="", path="", now=at)


def unsent(site, at, **facts):
    """Gives the destination."""
    from tallyport.app.store.models import Destination

    destination = Destination.objects.create(kind="webhook", name="Secret", settings={}, **facts)
    copy = destination.copies.create(record=site.partner.records.create(pack="tours"))
    copy.dispatches.create(made_at=at, due_at=at, changed_at=at)
    return destination
