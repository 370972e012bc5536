"""A person's decision on a version. It takes effect whole or not at all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from tallyport.app.stages.assess import TURNED_DOWN, assess, columns_for
from tallyport.app.stages.lessons.decisions import learn_from, learn_from_rejection
from tallyport.app.stages.line import NO_PERSON
from tallyport.app.stages.news import NEWS
from tallyport.app.stages.progress import update_files
from tallyport.app.stages.publish import publish_version
from tallyport.app.stages.versions import add_successor, published_instead, retire
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Correction, Version, Waiver
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.access import Right
from tallyport.core.changes import Cause
from tallyport.core.corrections import SOURCE_CHANGED
from tallyport.core.draft import Values
from tallyport.core.errors import UsageError
from tallyport.core.plain import load_values
from tallyport.core.problems import Kind, Problem, RefusedError
from tallyport.core.states import LIVE, PASSED, Event, VersionState

WITHDRAWN = "withdrawn"
_APPROVABLE = PASSED | {VersionState.NEEDS_REVIEW}


class ApprovalRefusedError(RefusedError):
    def __init__(self, version: Version, problems: list[Problem]) -> None:
        lines = [f"  {problem.code}: {problem.message} {_way_out(problem)}" for problem in problems]
        head = f"{version.record.ref} was not approved, and nothing was changed:"
        super().__init__("not_approved", "\n".join([head, *lines]))
        self.problems = problems


class ChangedMeanwhileError(RefusedError):
    def __init__(self, person: str | None) -> None:
        who = person or "Tallyport"
        super().__init__("changed", f"{who} changed this while you had it open. Look at it again.")
        self.person, self.who = person, who


def approve(
    version: Version,
    *,
    changes: Values,
    waivers: Mapping[str, str],
    reason: str,
    revision: int | None = None,
    work: Work,
) -> Version:
    """Return the version that is now published: a new one, if this one was already decided.

    `revision` is the one that the person was shown.
    """
    work.access.require(Right.REVIEW, version.record.partner_id)
    pack = pack_of(version.document.first_file)
    with partner_transaction(version.record.partner_id):
        require_unchanged(version, revision)
        if not may_approve(version):
            raise _not_open(version, "approved")
        changes = pack.as_meant(changes, current=load_values(version.data, pack.schema))
        data = pack.schema.dump(changes)
        is_news, was_held = reason.startswith(NEWS), version.state not in PASSED
        read, doubted = version.data, {problem["field"] for problem in version.problems}
        if not was_held and all(data[f] == version.data.get(f) for f in changes):
            if not is_news:
                learn_from(version, was_held=False, shown=read, doubted=(), work=work)
            return version
        if version.state != VersionState.NEEDS_REVIEW:
            version = add_successor(version, work=work)
        _correct(version, changes, reason=reason, work=work)
        asked = assess(version)
        # Approving answers the question with the value that the person was shown.
        outdated = {p.field for p in asked.problems if p.code == SOURCE_CHANGED}
        shown = {field: value for field, value in asked.draft.values.items() if field in outdated}
        _correct(version, shown, reason=reason, work=work)
        _accept_problems(version, waivers, reason=reason, work=work)
        # To approve it as it stands is to say that it is no reissue of another.
        version.record.resembles = []
        version.record.save(update_fields=["resembles"])
        move(version, Event.PASS, work=work, reason=reason, **columns_for(version, assess(version)))
        publish_version(version, is_news=is_news, work=work)
        update_files(version.document_id, work=work)
        if not is_news:
            learn_from(version, was_held=was_held, shown=read, doubted=doubted, work=work)
    return version


def reject(version: Version, *, reason: str, revision: int | None = None, work: Work) -> None:
    """Rejecting a published version takes its record down."""
    work.access.require(Right.REVIEW, version.record.partner_id)
    with partner_transaction(version.record.partner_id):
        require_unchanged(version, revision)
        if version.state == VersionState.REJECTED:
            return
        if version.state not in LIVE:
            raise _not_open(version, "rejected")
        if version.state in PASSED:
            learn_from_rejection(version, work=work)
        retire(version, Event.REJECT, work=work, reason=reason, cause=Cause.CORRECTION)
        update_files(version.document_id, work=work)


def withdraw(version: Version, *, why: str, revision: int, work: Work) -> None:
    """Take down a record that was read rightly but no longer holds. Approving puts it back."""
    work.access.require(Right.REVIEW, version.record.partner_id)
    with partner_transaction(version.record.partner_id):
        require_unchanged(version, revision)
        if version.state not in PASSED:
            raise RefusedError("not_open", "This is not published, so it cannot be withdrawn.")
        retire(version, Event.WITHDRAW, work=work, reason=NEWS + why, cause=Cause.NEWS)
        update_files(version.document_id, work=work)


def approve_each(shown: Sequence[tuple[Version, int]], *, work: Work) -> dict[int, list[str]]:
    """Approve held versions as they stand. Return why each of the others stayed, by its id."""
    for version, _ in shown:
        work.access.require(Right.REVIEW, version.record.partner_id)
    stayed = {}
    for version, revision in shown:
        try:
            approve(version, changes={}, waivers={}, reason="", revision=revision, work=work)
        except ApprovalRefusedError as refusal:
            stayed[version.pk] = [problem.message for problem in refusal.problems]
        except RefusedError as refusal:
            stayed[version.pk] = [refusal.message]
    return stayed


def may_approve(version: Version) -> bool:
    is_open = (
        version.state in _APPROVABLE or Version.objects.filter(TURNED_DOWN, pk=version.pk).exists()
    )
    return is_open and not published_instead(version)


def require_unchanged(version: Version, revision: int | None) -> None:
    """Load the version afresh, and refuse if it has moved on from the revision shown."""
    version.refresh_from_db()
    if revision is None:
        return
    latest = published_instead(version) or version
    if (latest.pk, latest.revision) != (version.pk, revision):
        actor = latest.events.latest("id").actor
        raise ChangedMeanwhileError(None if actor in NO_PERSON else actor)


def _correct(version: Version, changes: Values, *, reason: str, work: Work) -> None:
    data = pack_of(version.document.first_file).schema.dump(changes)
    for field in changes:
        Correction.objects.create(
            version=version,
            field=field,
            value=data[field],
            replaced=version.draft["values"].get(field),
            person=work.actor,
            reason=reason,
            at=work.clock(),
        )


def _accept_problems(
    version: Version, waivers: Mapping[str, str], *, reason: str, work: Work
) -> None:
    verdict = assess(version)
    codes = {problem.code for problem in [*verdict.problems, *verdict.accepted]}
    codes |= {problem["code"] for problem in version.problems}
    if unknown := sorted(waivers.keys() - codes):
        known = f"Its problems are: {', '.join(sorted(codes))}." if codes else "It has none."
        raise UsageError(f'{version.record.ref} has no problem "{unknown[0]}" to waive. {known}')
    if blocking := [
        problem
        for problem in verdict.problems
        if problem.kind is Kind.MISSING
        or (problem.kind is Kind.CONFLICT and problem.code not in waivers)
    ]:
        raise ApprovalRefusedError(version, blocking)
    data = columns_for(version, verdict)["data"]
    for problem in verdict.problems:
        Waiver.objects.create(
            version=version,
            code=problem.code,
            field=problem.field or "",
            message=problem.message,
            value=data.get(problem.field),
            person=work.actor,
            reason=waivers.get(problem.code) or reason or "approved",
            at=work.clock(),
        )


def _way_out(problem: Problem) -> str:
    correct = f"--set {problem.field or 'FIELD'}=VALUE"
    if problem.kind is Kind.MISSING:
        return f"Use {correct}; this cannot be waived."
    return f"Use {correct}, or --waive {problem.code}=REASON."


def _not_open(version: Version, outcome: str) -> RefusedError:
    newer = published_instead(version)
    why = f"has been replaced by {newer.ref}" if newer else f"is {version.state}"
    return RefusedError(
        "not_open",
        f"{version.ref} {why}, so it cannot be {outcome}. "
        f"See: tallyport explain {version.record.ref}",
    )
