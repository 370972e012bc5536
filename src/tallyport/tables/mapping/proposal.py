"""The best column for each field, and how sure that is."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from tallyport.tables.mapping.profile import Profile
from tallyport.tables.mapping.scores import PROPOSED, Score, Scorer
from tallyport.tables.rules import Picked
from tallyport.tables.texts import Kind

_ROUNDS = 4
_MARGIN = 0.15
_CLOSE = 0.45


@dataclass(slots=True)
class Proposal:
    picked: Picked
    unsure: dict[str, Profile | None] = field(default_factory=dict)
    """The fields whose column is only a guess, each with its rival if it has one."""
    unrecognised: list[tuple[Profile, list[str]]] = field(default_factory=list)
    """Columns that no field took, each with the empty fields that it could be."""


def propose(
    scorer: Scorer,
    *,
    fields: Collection[str],
    settled: Mapping[str, Profile],
    free: list[Profile],
    required: Collection[str],
) -> Proposal:
    """Fill `fields` from the `free` columns. Relations need a first guess, so it takes rounds."""
    picked = scorer.pick(dict(settled))
    scores: dict[tuple[str, Profile], Score] = {}
    for round_number in range(_ROUNDS):
        scores = {
            (name, profile): score
            for name in fields
            for profile in free
            if (score := scorer.score(name, profile, picked))
        }
        # What only the values suggest waits until the headers have had their say.
        trusted = scores if round_number else {k: s for k, s in scores.items() if s.wording}
        chosen = _assign(scorer, trusted, picked, settled=settled, required=required)
        if round_number and chosen == picked.fields:
            break
        picked = scorer.pick(chosen)
    proposal = Proposal(picked)
    spare = [profile for profile in free if profile not in picked.fields.values()]
    for name, profile in picked.fields.items():
        if name not in settled:
            rival = _rival(scorer, name, profile, spare, scores, picked)
            if rival or not scores[name, profile].is_sure:
                proposal.unsure[name] = rival
    empty = [name for name in fields if not _is_filled(name, picked.fields, scorer)]
    for profile in spare:
        if could_be := _could_be(scorer, profile, empty, scores, picked):
            proposal.unrecognised.append((profile, could_be))
    return proposal


def _assign(
    scorer: Scorer,
    scores: Mapping[tuple[str, Profile], Score],
    picked: Picked,
    *,
    settled: Mapping[str, Profile],
    required: Collection[str],
) -> dict[str, Profile]:
    chosen = dict(settled)

    def rank(pair: tuple[str, Profile]) -> float:
        return -scores[pair].total - 0.05 * (pair[0] in required)

    ranked = sorted(scores, key=rank)
    for name, profile in ranked:
        score = scores[name, profile]
        is_open = name not in chosen and profile not in chosen.values()
        if is_open and score.total >= PROPOSED and profile.column.is_telling:
            chosen[name] = profile
    _drop_needless_helpers(scorer, chosen, scores, settled)
    # A required field takes a column from an optional one sooner than stay empty.
    for name, profile in ranked:
        holder = next((other for other, taken in chosen.items() if taken is profile), None)
        held = scores.get((holder or "", profile), Score(1, 0))
        takes = holder is None or (holder not in required and not held.is_sure)
        if name in required and name not in chosen and takes and profile.column.is_tabular:
            chosen.pop(holder or "", None)
            chosen[name] = profile
    for name, profile in ranked:
        current = chosen.get(name)
        if current is None or name in settled or current is profile:
            continue
        holder = next((other for other, taken in chosen.items() if taken is profile), None)
        if holder and scores.get((holder, profile), Score(1, 0)).wording >= PROPOSED:
            continue
        close = scores[name, current].wording - scores[name, profile].wording < _CLOSE
        unnamed = scores[name, profile].wording >= PROPOSED or not scorer.is_named_otherwise(
            name, profile
        )
        if close and unnamed and scorer.rules.prefers(name, profile, current, picked):
            chosen.pop(holder or "", None)
            chosen[name] = profile
            if holder and (holder, current) in scores:
                chosen[holder] = current
    return chosen


def _drop_needless_helpers(
    scorer: Scorer,
    chosen: dict[str, Profile],
    scores: Mapping[tuple[str, Profile], Score],
    settled: Collection[str],
) -> None:
    """Of a field and the helpers that stand for it, the first that a header names is kept."""
    helpers = scorer.schema.helpers
    for target in {spec.stands_for for spec in helpers.values()} - {""}:
        family = [target, *(name for name, spec in helpers.items() if spec.stands_for == target)]
        ranks = {
            name: (
                name in settled,
                name in settled or scores[name, chosen[name]].wording >= PROPOSED,
            )
            for name in family
            if name in chosen
        }
        for name in sorted(ranks, key=ranks.__getitem__, reverse=True)[1:]:
            del chosen[name]


def _is_filled(name: str, chosen: Collection[str], scorer: Scorer) -> bool:
    """A field and the helper that stands for it fill one place."""
    helpers = scorer.schema.helpers
    stands_for = helpers[name].stands_for if name in helpers else ""
    by_helper = any(spec.stands_for == name and other in chosen for other, spec in helpers.items())
    return name in chosen or by_helper or stands_for in chosen


def _rival(
    scorer: Scorer,
    name: str,
    own: Profile,
    spare: list[Profile],
    scores: Mapping[tuple[str, Profile], Score],
    picked: Picked,
) -> Profile | None:
    best = scores[name, own]
    for other in spare:
        score = scores.get((name, other))
        if score is None or not other.filled.any() or other.words == own.words:
            continue
        if score.total > best.total - _MARGIN and score.wording > best.wording - 2 * _MARGIN:
            overruled = score.wording > best.wording + 0.1
            if overruled or not scorer.rules.prefers(name, own, other, picked):
                return other
        # A column that no header explains, and that the values would choose instead.
        elif (
            score.wording < PROPOSED
            and not scorer.is_named_otherwise(name, other)
            and scorer.rules.prefers(name, other, own, picked)
        ):
            return other
    return None


def _could_be(
    scorer: Scorer,
    profile: Profile,
    empty: list[str],
    scores: Mapping[tuple[str, Profile], Score],
    picked: Picked,
) -> list[str]:
    if not profile.filled.any() or not profile.column.is_telling:
        return []
    fields = [name for name in empty if name in scorer.schema.fields]
    # Its header says that it is the field, though its values do not fit.
    if named := [name for name in fields if scorer.named(name, profile) >= 0.9]:
        return [] if scorer.is_needless(profile, picked) else named
    if scorer.is_named_otherwise("", profile):
        fields = [name for name in fields if scorer.is_hinted(name, profile, picked)]
    if not (profile.column.is_tabular or profile.column.is_banner):
        # A title has one value for the whole file, which can only be the widest part of a key.
        widest = scorer.schema.group.key[:1] if scorer.schema.group else []
        is_name = profile.share(profile.column.kinds == Kind.TEXT) == 1
        fields = [name for name in fields if name in widest and is_name]
    return [name for name in fields if (name, profile) in scores]
