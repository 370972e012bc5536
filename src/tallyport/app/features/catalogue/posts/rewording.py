"""Having the text model word drafts that nobody has touched."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

from django.db.models import QuerySet

from tallyport.app.features.catalogue.posts.blanks import blanks_of
from tallyport.app.features.catalogue.posts.occasions import still_holds
from tallyport.app.features.catalogue.posts.templating import Slot, mistakes_in
from tallyport.app.features.catalogue.posts.writer import Writer, change
from tallyport.app.models.ledger import models_for
from tallyport.app.models.text_model import has_text_model, open_partners
from tallyport.app.store.models import Post
from tallyport.app.store.transitions import Work
from tallyport.app.wording.prose_faults import stored_fault
from tallyport.core.asking import PASSING, Answer, ModelError
from tallyport.core.plain import Json
from tallyport.documents.prose.check import fault_in, filled, offered
from tallyport.documents.questions import prose_question

_AT_ONCE = 8


class Rewording:
    """One post's turn. Only `ask` waits, and it may run on any thread."""

    def __init__(self, post: Post, writer: Writer, clock: Callable[[], datetime]) -> None:
        self._post, self._writer, record = post, writer, post.listing.record
        self._models = models_for(partner_id=record.partner_id, subject=record.ref, clock=clock)
        self._template, self._values = writer.template_of(post), writer.values_of(post)
        self._blanks = blanks_of(self._template, self._values, post.kind)

    def ask(self, variation: int = 0) -> Answer | ModelError:
        shown = {
            "language": self._writer.agency.language,
            "network": self._post.network,
            "occasion": self._post.kind,
            "blanks": offered(self._blanks),
            "variation": variation,
        }
        try:
            return self._models.ask(prose_question(__package__, "post", shown))
        except ModelError as error:
            return error

    def keep(self, outcome: Answer | ModelError) -> bool:
        """False if the post has changed meanwhile, which then stays as it is."""
        post = self._post
        post.wording = self._writer.plain_wording(post) | self._judged(outcome)
        return change(post, **self._writer.written(post))

    def _judged(self, outcome: Answer | ModelError) -> Json:
        if isinstance(outcome, ModelError):
            return {"fault": {"text": str(outcome)}}
        text, grounds = outcome.data["text"], [self._template, *self._values.values()]
        if fault := fault_in(text, self._blanks, grounds=grounds):
            return {"fault": stored_fault(fault)}
        template = filled(text, self._blanks)
        slot = Slot(self._post.kind, self._post.network, self._writer.agency.language)
        if mistake := next(mistakes_in(template, slot), None):
            return {"fault": {"text": mistake}}
        return {"template": template, "by": outcome.answered_by}


def word_posts(work: Work) -> str | None:
    """Return why the model could not be asked. The drafts then wait in the template's words."""
    if not has_text_model():
        return None
    ids = list(_unworded().values_list("pk", flat=True))
    for start in range(0, len(ids), _AT_ONCE):
        writer = Writer(work.clock())
        turns = [
            Rewording(post, writer, work.clock)
            for post in _unworded().filter(pk__in=ids[start : start + _AT_ONCE])
            if post.listing.offer and still_holds(post.kind, post.facts, post.listing.offer)
        ]
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            outcomes = list(threads.map(Rewording.ask, turns))
        for turn, outcome in zip(turns, outcomes, strict=True):
            if not is_passing(outcome):
                turn.keep(outcome)
        if trouble := next(filter(is_passing, outcomes), None):
            return str(trouble)
    return None


def is_passing(outcome: Answer | ModelError) -> bool:
    return isinstance(outcome, ModelError) and outcome.trouble in PASSING


def _unworded() -> QuerySet[Post]:
    untouched = Post.objects.filter(state=Post.State.DRAFT, edited_by="", wording__isnull=True)
    return untouched.filter(listing__record__partner__in=open_partners()).select_related(
        "listing__record"
    )
