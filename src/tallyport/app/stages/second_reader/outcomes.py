"""Storing what came of a consultation, unless it has been overtaken meanwhile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from tallyport.app.models.policy import Policy, policy_of
from tallyport.app.stages.decided import decided_versions, is_all_decided
from tallyport.app.stages.documents import has_same_pages, rules_for, store_document
from tallyport.app.stages.lost_pages import gone_hashes
from tallyport.app.stages.progress import FOLLOWS_VERSIONS, event_for, move_file, stop_file
from tallyport.app.stages.second_reader.postponed import alert, review_alert
from tallyport.app.stages.second_reader.wanted import store_unconsulted
from tallyport.app.store.alerts import backoff
from tallyport.app.store.lookups import pack_of, versions_of
from tallyport.app.store.models import Consultation, File
from tallyport.app.store.transitions import Work, move, note, partner_transaction
from tallyport.core.asking import PASSING, ModelError, Trouble
from tallyport.core.draft import Draft
from tallyport.core.errors import TransitionError
from tallyport.core.problems import Problem
from tallyport.core.states import LIVE, PASSED, Event, FileState, VersionState
from tallyport.core.states import ConsultationState as State
from tallyport.core.verdict import is_held

UNANSWERED = "model_unanswered"
_WHY = {
    Trouble.UNAVAILABLE: "The model could not be reached, so it has not read this document.",
    Trouble.SPENT: "The day's spending cap was reached, so the model has not read this document.",
    Trouble.MISCONFIGURED: "The model is not set up rightly, so it has not read this document.",
}
_WHY_ELSE = "The model could not read all of this document, so something may be missing."
_TAKES: dict[str, frozenset[str]] = {
    State.WANTED: frozenset({FileState.AWAITING_MODEL}),
    State.POSTPONED: FOLLOWS_VERSIONS | {FileState.FAILED},
}


def open_case(file: File, *, work: Work) -> Case | None:
    """None if there is nothing to ask, in which case no file is left waiting for an answer."""
    with partner_transaction(file.delivery.partner_id):
        open_ones = Consultation.objects.filter(state__in=_TAKES)
        consultation = open_ones.filter(pk=file.consultation_id or 0).first()
        if consultation is None:
            return None
        found = consultation.files.select_related("delivery__partner", "reading").in_bulk()
        usable = [page for page in found.values() if page.state in _TAKES[consultation.state]]
        if len(usable) < len(consultation.pages):
            _disband(consultation, usable, work=work)
            return None
        case = Case(consultation, [found[page] for page in consultation.pages], work)
        if case.is_moot():
            case.drop()
            return None
        return case


def _disband(consultation: Consultation, pages: Sequence[File], *, work: Work) -> None:
    for page in pages:
        if page.state == FileState.AWAITING_MODEL:
            move_file(page, Event.AWAIT_PAGES, work=work, reason="another of its pages has moved")
    consultation.delete()
    review_alert(now=work.clock())


@dataclass(frozen=True, slots=True)
class Case:
    consultation: Consultation
    files: list[File]
    work: Work

    def is_moot(self) -> bool:
        """People have decided it all, or it has been replaced or taken away since it failed."""
        first, stands = self.files[0], has_same_pages(self.files)
        if stands and is_all_decided(first):
            return True
        if self.consultation.state != State.POSTPONED:
            return False
        states = set(versions_of(first).values_list("state", flat=True)) if stands else set()
        if states and VersionState.NEEDS_REVIEW not in states and decided_versions(first).exists():
            return True
        gone = gone_hashes(first.delivery.partner_id, first.delivery.pack)
        has_left = any(file.sha256 in gone for file in self.files)
        return has_left or (bool(states) and LIVE.isdisjoint(states))

    def drop(self) -> None:
        self._keep_document()
        self.consultation.delete()
        review_alert(now=self.work.clock())

    def answered(self, drafts: Sequence[Draft], *, by: str) -> None:
        with self._still_open() as case:
            if case:
                case._save(State.ANSWERED, answered_by=by, message="", retry_at=None)
                note(case.files[0], "consult", work=case.work, reason=by)
                case._store(drafts)
                review_alert(now=case.work.clock())

    def go_without(self, drafts: Sequence[Draft]) -> None:
        with self._still_open() as case:
            if case:
                case._revive()
                store_unconsulted(case.files, drafts, work=case.work)

    def unanswered(self, error: ModelError, drafts: Sequence[Draft]) -> None:
        with self._still_open() as case:
            if case:
                case._fall_back(error, drafts)

    @contextmanager
    def _still_open(self) -> Iterator[Case | None]:
        """As it is now: people may have been at work for as long as the models took."""
        with partner_transaction(self.files[0].delivery.partner_id):
            first = File.objects.select_related("delivery").get(pk=self.files[0].pk)
            if first.consultation_id != self.consultation.pk:
                raise TransitionError(f"{first.ref} was changed meanwhile.")
            yield open_case(first, work=self.work)

    def _fall_back(self, error: ModelError, drafts: Sequence[Draft]) -> None:
        now, failures = self.work.clock(), self.consultation.failures + 1
        may_pass = error.trouble in PASSING
        wait = backoff(failures, asked=error.retry_after)
        self._save(
            State.POSTPONED if may_pass else State.FAILED,
            message=str(error),
            failures=failures,
            retry_at=now + wait if may_pass else None,
        )
        # On every page, since the next try is a new job only if its file has a new event.
        for file in self.files:
            note(file, "postpone", work=self.work, reason=str(error))
        why = _WHY.get(error.trouble, _WHY_ELSE)
        if self._has_more_to_lose(is_final=bool(drafts) and not may_pass):
            self._keep_document()
        elif drafts:
            self._store(self._in_doubt(drafts, why))
        else:
            # "Nothing found" would be a claim that nobody has made.
            self._revive()
            for file in self.files:
                message = f"{why}\n{error}"
                stop_file(file, Event.FAIL, code=UNANSWERED, message=message, work=self.work)
        if may_pass:
            alert(error, now=now)
        else:
            review_alert(now=now)

    def _has_more_to_lose(self, *, is_final: bool) -> bool:
        """What it was last read as may rest on an earlier answer, or be open on someone's desk."""
        if not has_same_pages(self.files):
            return False
        states = set(versions_of(self.files[0]).values_list("state", flat=True))
        if self.consultation.asked_by or not PASSED.isdisjoint(states):
            return True
        return not is_final and not LIVE.isdisjoint(states)

    def _in_doubt(self, drafts: Sequence[Draft], why: str) -> list[Draft]:
        first, doubt = self.files[0], Problem(UNANSWERED, None, why)
        always = policy_of(first.delivery.partner) is Policy.ALWAYS
        return [
            replace(draft, doubts=[*draft.doubts, doubt])
            if always or is_held(draft, pack_of(first))
            else draft
            for draft in drafts
        ]

    def _store(self, drafts: Sequence[Draft]) -> None:
        self._revive()
        store_document(self.files, drafts, work=self.work, is_second_reading=True)

    def _keep_document(self) -> None:
        for file in self.files:
            if file.state == FileState.AWAITING_MODEL and file.document_id:
                event = event_for(file.document_id)
                move_file(file, event, work=self.work, rules=rules_for(file))

    def _revive(self) -> None:
        for file in self.files:
            if file.state == FileState.FAILED:
                move(file, Event.AWAIT_MODEL, work=self.work, problem=None)

    def _save(self, state: State, **columns: Any) -> None:
        own = Consultation.objects.filter(pk=self.consultation.pk)
        own.update(state=state, drafts=None, **columns)
