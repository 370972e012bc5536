"""What becomes of a model's claims: a value counts where it is found, and passes on proof."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from tallyport.core.claims import Claims
from tallyport.core.draft import Draft
from tallyport.core.evidence import Candidate
from tallyport.core.pack import Pack, Part, Sender
from tallyport.core.ports import Gazetteer
from tallyport.core.printable import is_empty, show_value
from tallyport.core.schema import Schema
from tallyport.documents.claims.scopes import pages_around, scopes_of
from tallyport.documents.claims.wording import doubt_wording
from tallyport.documents.fields.hearing import Hearing, doubt, from_model
from tallyport.documents.fields.labels import Names
from tallyport.documents.fields.locating import Locator
from tallyport.documents.fields.phrases import key_of
from tallyport.documents.fields.record import hear_record


def weigh_claims(
    parts: Sequence[Part],
    drafts: Sequence[Draft],
    claims: Claims,
    *,
    pack: Pack,
    sender: Sender,
    gazetteer: Gazetteer,
) -> list[Draft]:
    """The drafts that take the place of the rules' `drafts`, which are left unchanged."""
    weighed = pack.weigh_claims(parts, drafts, claims, sender=sender, gazetteer=gazetteer)
    if weighed is None:
        weighed = _heard(parts, claims, pack.schema)
        if drafts:
            weighed = _beside_rules(drafts, weighed, claims, pack.schema)
    return doubt_wording(parts, _with_strays(weighed, drafts, claims))


def _heard(parts: Sequence[Part], claims: Claims, schema: Schema) -> list[Draft]:
    locator = Locator(parts)
    names = {name: Names(name, spec) for name, spec in schema.fields.items()}
    records = claims.records or [{}]
    scopes = scopes_of(records, schema, locator)
    drafts = []
    for at, record in enumerate(records):
        lines = scopes[at] if scopes else pages_around(record, schema, locator)
        drafts.append(hear_record(record, Hearing(schema, claims, locator, lines, names)))
        if not scopes:
            message = "the model's records could not be told apart on the page. Check each."
            drafts[-1].doubt("records_unclear", None, message)
    # Where the model found nothing, a labelled value of a required field is still worth a look.
    is_worth_it = any(one.field and schema.fields[one.field].required for one in drafts[0].doubts)
    return drafts if claims.records or is_worth_it else []


def _beside_rules(
    drafts: Sequence[Draft], heard: Sequence[Draft], claims: Claims, schema: Schema
) -> list[Draft]:
    """The rules' values and doubts stand. A model fills gaps, and may cast doubt."""
    kept = [draft.copy() for draft in drafts]
    if len(kept) != len(claims.records):
        for draft in kept:
            message = "the model and the rules found different records. Check that none is missing."
            draft.doubt("records_unclear", None, message)
        return kept
    for draft, other, record in zip(kept, heard, claims.records, strict=True):
        for name, spec in schema.fields.items():
            ours, theirs = draft.values.get(name), record.get(name)
            if is_empty(theirs):
                continue
            if is_empty(ours):
                draft.put(name, other.values.get(name), other.evidence.get(name, []))
                draft.proofs |= {name: other.proofs[name]} if name in other.proofs else {}
                draft.doubts += [one for one in other.doubts if one.field in (name, None)]
                draft.candidates += [one for one in other.candidates if one.field == name]
            elif not (spec.is_list or _agree(ours, theirs)):
                place = draft.place_of(name)
                doubt(draft, "readers_disagree", name, theirs, ours, at=place)
                if place:
                    draft.candidates.append(
                        Candidate(name, show_value(ours), "printed", True, place)
                    )
                draft.candidates.append(from_model(name, theirs, claims))
        draft.doubts = list(dict.fromkeys(draft.doubts))
    return kept


def _agree(ours: object, theirs: object) -> bool:
    return key_of(ours) == key_of(str(theirs)) if isinstance(ours, str) else ours == theirs


def _with_strays(weighed: Sequence[Draft], drafts: Sequence[Draft], claims: Claims) -> list[Draft]:
    """A model that contradicts itself on a field vouches for nothing in it."""
    paired = len(weighed) == len(claims.records)
    results = []
    for at, given in enumerate(weighed):
        draft = replace(given, doubts=list(given.doubts), candidates=list(given.candidates))
        for stray in claims.strays:
            value = draft.values.get(stray.field)
            by_rules = any(
                one.values.get(stray.field) == value and not one.is_doubted(stray.field)
                for one in drafts
            )
            if (stray.record == at or not paired) and not by_rules:
                doubt(draft, "claim_stray", stray.field, stray.said)
                draft.candidates.append(from_model(stray.field, stray.said, claims))
        results.append(draft)
    return results
