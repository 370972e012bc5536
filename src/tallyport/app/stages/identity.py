"""Which record each new draft is a version of."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from django.db.models import F, QuerySet

from tallyport.app.stages.versions import ADDED_BY
from tallyport.app.store.lookups import pack_of
from tallyport.app.store.models import File, Record, Version
from tallyport.core.draft import Values
from tallyport.core.pack import Pack
from tallyport.core.plain import Json, load_values
from tallyport.core.states import VersionState

Known = tuple[int, Values]
"""A record's id, and values that it has held."""

_BATCH = 500


def choose_records(
    drafts: Sequence[Json], *, file: File, read_before: QuerySet[Version]
) -> list[int]:
    """A file's own earlier records come first, then the partner's, then new ones."""
    pack, partner_id = pack_of(file), file.delivery.partner_id
    values = [load_values(draft["values"], pack.schema) for draft in drafts]
    chosen: dict[int, int] = {}

    def pair(known: Sequence[Known], same: Callable[[Values, Values], bool]) -> None:
        taken = set(chosen.values())
        for position, new in enumerate(values):
            if position not in chosen:
                found = next((r for r, old in known if r not in taken and same(new, old)), None)
                if found is not None:
                    chosen[position] = found
                    taken.add(found)

    published_first = F("record__published").asc(nulls_last=True)
    own = [
        (version.record_id, load_values(version.draft["values"], pack.schema))
        for version in read_before.order_by(published_first, "position", "id")
    ]
    pair(own, operator.eq)
    pair(own, pack.is_same_record)
    pair(own, lambda new, old: True)
    if len(chosen) < len(values):
        pair(_memory(partner_id, pack).known(), pack.is_same_record)
    return [
        chosen.get(position) or Record.objects.create(partner_id=partner_id, pack=pack.name).pk
        for position in range(len(values))
    ]


class _Memory:
    """A partner's records, typed once: loading them all for every file would be quadratic."""

    def __init__(self, partner_id: int, pack: Pack) -> None:
        self._pack = pack
        self._versions = Version.objects.filter(record__partner=partner_id, record__pack=pack.name)
        self._loaded: dict[tuple[int, int, int], list[Known]] = {}
        self._added_by_hand: set[int] = set()

    def known(self) -> list[Known]:
        standing = self._versions.exclude(state=VersionState.SUPERSEDED).order_by("-id")
        keys = list(standing.values_list("id", "revision", "record"))
        stale = [key[0] for key in keys if key not in self._loaded]
        for start in range(0, len(stale), _BATCH):
            self._load(stale[start : start + _BATCH])
        self._loaded = {key: self._loaded[key] for key in keys}
        everything = (known for entries in self._loaded.values() for known in entries)
        # A record that was split off resembles the one that it came from, which goes first.
        return sorted(everything, key=lambda known: known[0] in self._added_by_hand)

    def _load(self, ids: Iterable[int]) -> None:
        for version in Version.objects.filter(pk__in=ids).defer("evidence", "proofs"):
            # A reissue may repeat the misreading, or read what the person corrected it to.
            read = version.draft["values"]
            if ADDED_BY in version.draft:
                self._added_by_hand.add(version.record_id)
            self._loaded[version.pk, version.revision, version.record_id] = [
                (version.record_id, load_values(data, self._pack.schema))
                for data in ([read] if read == version.data else [version.data, read])
            ]


@lru_cache(maxsize=4)
def _memory(partner_id: int, pack: Pack) -> _Memory:
    return _Memory(partner_id, pack)
