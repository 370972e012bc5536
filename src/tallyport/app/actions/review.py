"""A person's decision on a version. It takes effect whole or not at all."""

from __future__ import annotations

from collections.abc import Mapping

from tallyport.app.stages.assess import assess, columns_for
from tallyport.app.stages.progress import update_files
from tallyport.app.stages.publish import publish_version
from tallyport.app.stages.versions import add_successor, published_instead, retire
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import Correction, Version, Waiver
from tallyport.app.store.transitions import Work, move, partner_transaction
from tallyport.core.access import Right
from tallyport.core.corrections import SOURCE_CHANGED
from tallyport.core.draft import Values
from tallyport.core.errors import UsageError
from tallyport.core.plain import load_values
from tallyport.core.problems import Kind, Problem, RefusedError
from tallyport.core.states import LIVE, PASSED, Event, VersionState

_APPROVABLE = PASSED | {VersionState.NEEDS_REVIEW, VersionState.REJECTED}


class ApprovalRefusedError(RefusedError):
    def __init__(self, version: Version, problems: list[Problem]) -> None:
        lines = [f"  {problem.code}: {problem.message} {_way_out(problem)}" for problem in problems]
        head = f"{version.record.ref} was not approved, and nothing was changed:"
        super().__init__("not_approved", "\n".join([head, *lines]))
        self.problems = problems


def approve(
    version: Version, *, changes: Values, waivers: Mapping[str, str], reason: str, work: Work
) -> Version:
    """Return the version that is now published: a new one, if this one was already decided."""
    work.access.require(Right.REVIEW, version.record.partner_id)
    pack = pack_of(version.document.first_file)
    with partner_transaction(version.record.partner_id):
        version.refresh_from_db()
        if version.state not in _APPROVABLE or published_instead(version):
            raise _not_open(version, "approved")
        changes = pack.as_meant(changes, current=load_values(version.data, pack.schema))
        data = pack.schema.dump(changes)
        if version.state in PASSED and all(data[f] == version.data.get(f) for f in changes):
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
        move(version, Event.PASS, work=work, reason=reason, **columns_for(version, assess(version)))
        publish_version(version, work=work)
        update_files(version.document_id, work=work)
    return version


def reject(version: Version, *, reason: str, work: Work) -> None:
    """Rejecting a published version takes its record down."""
    work.access.require(Right.REVIEW, version.record.partner_id)
    with partner_transaction(version.record.partner_id):
        version.refresh_from_db()
        if version.state == VersionState.REJECTED:
            return
        if version.state not in LIVE:
            raise _not_open(version, "rejected")
        retire(version, Event.REJECT, work=work, reason=reason)
        update_files(version.document_id, work=work)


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
