"""Judging a stored version, with all that is known of its record and partner."""

from __future__ import annotations

from typing import Any

from django.db.models import Max, Min, Q

from tallyport.app.stages.lessons.probation import UNDER_REVIEW, probation_of
from tallyport.app.stages.news import NEWS
from tallyport.app.store.lookups import newest_first, pack_of, settings_of
from tallyport.app.store.models import Correction, File, Record, Trait, Version, Waiver
from tallyport.app.store.office_day import office_day
from tallyport.core import corrections, verdict
from tallyport.core.draft import Values
from tallyport.core.pack import Pack
from tallyport.core.plain import Json, dump_evidence, dump_problem, load_draft, load_values
from tallyport.core.problems import Problem
from tallyport.core.schema import Schema
from tallyport.core.states import LIVE, PASSED, Event, FileState, VersionState

REJECTED_BEFORE = "rejected_before"
POSSIBLE_REISSUE = "possible_reissue"
ONCE_OUT = PASSED | {VersionState.WITHDRAWN}
TURNED_DOWN = Q(state=VersionState.REJECTED) | Q(
    state=VersionState.WITHDRAWN, events__name=Event.WITHDRAW, events__reason__startswith=NEWS
)
"""Versions that a person took out, which no re-run may bring back."""


class PartnerTraits:
    """Those of a partner's live versions and of its documents that are with a model.

    They are asked for once, however many versions are to be judged.
    """

    def __init__(self, partner_id: int, pack: str) -> None:
        waiting = File.objects.filter(
            state=FileState.AWAITING_MODEL, delivery__partner=partner_id, delivery__pack=pack
        )
        self._waiting = list(waiting.values_list("consultation__pages", "consultation__traits"))
        live = Trait.objects.filter(
            version__record__partner=partner_id, version__record__pack=pack, version__state__in=LIVE
        )
        owners = ("version__record", "version__document__first_file")
        spans = [end(owner) for end in (Min, Max) for owner in owners]
        self._spans = list(live.values_list("name").annotate(*spans))

    def apart_from(self, version: Version) -> frozenset[str]:
        file = version.document.first_file_id
        own = [version.record_id, file] * 2
        coming = (traits for pages, traits in self._waiting if traits and file not in pages)
        return frozenset(name for name, *span in self._spans if span != own).union(*coming)


def assess(
    version: Version, *, trying: Values | None = None, traits: PartnerTraits | None = None
) -> verdict.Verdict:
    """With `trying`, as it would be if a person made those changes."""
    pack = pack_of(version.document.first_file)
    draft = load_draft(version.draft, pack.schema)
    if rejected := standing_rejection(version):
        did = "rejected" if rejected.state == VersionState.REJECTED else "withdrew"
        message = (
            f"A person {did} an earlier version of this record ({rejected.ref}). "
            "Approve this one if it is right, or reject it too."
        )
        draft.doubts.append(Problem(REJECTED_BEFORE, None, message))
    if probation_of(version) and not _has_been_out(version):
        draft.doubts.append(UNDER_REVIEW)
    tried = [
        corrections.Correction(field, value, draft.values.get(field), "", same_source=True)
        for field, value in (trying or {}).items()
    ]
    traits = traits or PartnerTraits(version.record.partner_id, version.record.pack)
    return verdict.judge(
        draft,
        pack=pack,
        partner_traits=traits.apart_from(version),
        corrections=[*_corrections(version, pack.schema), *tried],
        waivers=_waivers(version, pack.schema),
        as_reissue=lambda values: [
            *_of_identity(version, pack),
            *_of_change(version, values, pack),
        ],
    )


def resembled(record: Record) -> list[Version]:
    """The records that this one may be a reissue of, each by its newest version."""
    newest = (newest_first(Version.objects.filter(record=one)).first() for one in record.resembles)
    return [version for version in newest if version]


def _has_been_out(version: Version) -> bool:
    once_out = Version.objects.filter(record=version.record_id, state__in=ONCE_OUT)
    return version.draft["values"] in once_out.values_list("draft__values", flat=True)


def _of_identity(version: Version, pack: Pack) -> list[Problem]:
    others = resembled(version.record)
    if not others:
        return []
    summary = pack.describe(load_values(others[0].data, pack.schema)).replace('"', "'")
    message = (
        f'This may be a new issue of "{summary}" ({others[0].record.ref}). '
        "Say that it is the same, or approve it as a separate one."
    )
    return [Problem(POSSIBLE_REISSUE, None, message)]


def _of_change(version: Version, values: Values, pack: Pack) -> list[Problem]:
    once_out = Version.objects.filter(record=version.record_id, state__in=ONCE_OUT)
    last = newest_first(once_out).values_list("data", "draft__values").first()
    # Where the file reads as it did, any difference is a person's own doing.
    if last is None or last[1] == version.draft["values"]:
        return []
    return pack.check_reissue(
        load_values(last[0], pack.schema),
        values,
        settings=settings_of(version.document.first_file.delivery.partner, pack),
        today=office_day(version.events.earliest("id").at),
    )


def columns_for(version: Version, result: verdict.Verdict) -> Json:
    return {
        "data": pack_of(version.document.first_file).schema.dump(result.draft.values),
        "evidence": dump_evidence(result.draft.evidence),
        "proofs": result.draft.proofs,
        "problems": list(map(dump_problem, result.problems)),
        "accepted": list(map(dump_problem, result.accepted)),
    }


def standing_rejection(version: Version) -> Version | None:
    """The record's last rejection before this version, unless a person has since overruled it."""
    rejected = Version.objects.filter(
        TURNED_DOWN,
        record=version.record_id,
        id__lt=version.pk,
        document__rank__lte=version.document.rank,
    ).last()
    if rejected is None:
        return None
    since = Waiver.objects.filter(version__record=version.record_id, version__gt=rejected.pk)
    return None if since.filter(code=REJECTED_BEFORE).exists() else rejected


def _corrections(version: Version, schema: Schema) -> list[corrections.Correction]:
    stored = Correction.objects.filter(version__record=version.record_id, field__in=schema.fields)
    return [
        corrections.Correction(
            row.field,
            _typed(row.field, row.value, schema),
            _typed(row.field, row.replaced, schema),
            row.person,
            same_source=row.version.document.digest == version.document.digest,
            source=load_values(row.version.draft["values"], schema),
        )
        for row in stored.select_related("version__document")
    ]


def _waivers(version: Version, schema: Schema) -> list[verdict.Waiver]:
    stored = Waiver.objects.filter(version__record=version.record_id)
    return [
        verdict.Waiver(
            row.code,
            row.field or None,
            row.message,
            _typed(row.field, row.value, schema),
            same_source=row.version.document.digest == version.document.digest,
        )
        for row in stored.select_related("version__document")
        if reads_alike(row.version, version)
    ]


def reads_alike(one: Version, other: Version) -> bool:
    """Of the same bytes, what an alias of a place has changed since does not count."""
    ours, theirs = one.draft["values"], other.draft["values"]
    if ours == theirs or one.document.digest != other.document.digest:
        return bool(ours == theirs)
    fields = (ours.keys() | theirs.keys()) - pack_of(one.document.first_file).place_fields
    # Nor does reading a value as a person put it right in `one`, which its lesson brings about.
    return all(theirs.get(name) in (ours.get(name), one.data.get(name)) for name in fields)


def _typed(field: str, value: Any, schema: Schema) -> Any:
    return load_values({field: value}, schema).get(field)
