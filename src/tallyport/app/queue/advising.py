"""Which spreadsheets are due a model's advice."""

from __future__ import annotations

from collections.abc import Iterable

import structlog
from django.db.models import Q

from tallyport.app.models.text_model import has_text_model, open_partners
from tallyport.app.store.advice import basis_of, unadvised
from tallyport.app.store.models import Advice, File
from tallyport.app.store.outages import raise_if_outage
from tallyport.app.store.transitions import Work
from tallyport.core.asking import ModelError
from tallyport.core.plain import Json

log = structlog.get_logger(__name__)


def advise_tables(work: Work, only: Iterable[int] | None = None) -> str | None:
    """Return why the model could not be asked. The files are then still due."""
    if not has_text_model():
        return None
    files = unadvised().filter(
        Q() if only is None else Q(pk__in=list(only)),
        replaced_by=None,
        delivery__partner__in=open_partners(),
    )
    for file_id in list(files.order_by("-pk").values_list("pk", flat=True)):
        file = File.objects.select_related("delivery__partner", "reading", "table").get(pk=file_id)
        try:
            _advise(file, work)
        except ModelError as error:
            return str(error)
    return None


def _advise(file: File, work: Work) -> None:
    # On demand: it loads the whole table engine.
    from tallyport.app.stages.tables.advise import advise

    try:
        advise(file, work=work)
    except ModelError:
        raise
    except Exception as error:
        raise_if_outage(error)
        # One file must not keep advice from the others, nor end a run.
        log.exception("advice_error", subject=file.ref)
        failure = f"The proposal broke with {type(error).__name__}. The log has the details."
        broken: Json = {"basis": basis_of(file), "items": [], "draft": None, "failure": failure}
        Advice.objects.update_or_create(file=file, defaults=broken)
